"""How players decide. `catalog` and `spec` name strategies without loading their kernels."""
