"""The table in the browser. The server keeps all the state, and a page only shows it and sends back clicks."""
