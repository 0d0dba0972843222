"""How `hard` thinks. Its loops are compiled by Numba, which only a searching process loads."""
