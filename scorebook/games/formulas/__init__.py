"""Systems on the Formulas sheet, as far as they are the same for every game. Each game brings its words."""
