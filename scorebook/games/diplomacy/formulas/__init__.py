"""Systems on the Formulas sheet: `building` checks them, and `evaluation` scores boards with them."""
