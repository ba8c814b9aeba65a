"""Files become grids of cells that know their address; tables are found in them; cells are parsed."""
