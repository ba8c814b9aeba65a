"""Systems that a director writes as in Excel: `syntax` reads them, `building` checks, `evaluation` scores."""
