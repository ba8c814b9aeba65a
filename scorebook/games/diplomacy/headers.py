"""The headers of Diplomacy results."""

from scorebook.cells.headers import GAME_WORDS, REPLACEMENT_HEADERS, SEAT_HEADERS, synonyms_of

DIPLOMACY_HEADERS = {
    **SEAT_HEADERS,
    "Board": f"Game, {GAME_WORDS}",
    "Power": "Powers, Great power, Country, Countries, Nation, Pays, Puissance, Land, Macht, Großmacht",
    "Centres": (
        "Centers, Centre, Center, SC, SCs, SC count, Dots, Supply centres, Supply centers, Supply centre "
        "count, Supply center count, Centre count, Center count, Final centres, Final centers, Final "
        "count, Final SCs, Final SC count, Final centre count, Final center count, Centres final, Centers "
        "final, Number of centres, # of centres, # of centers, Total centres, Total centers, Number of "
        "centers, No of centres, No of centers, No of SCs, Nb centres, Nb de centres, Nombre de centres, "
        "NB_CENTRE, Zentren, Versorgungszentren, VZ, VZs, Anzahl Zentren"
    ),
    "Eliminated": (
        "Elimination, Elimination year, Year eliminated, Year of elimination, Eliminated in, Eliminated "
        "year, Elim, Elim year, Year out, Out in, YEAR_ELIMINATION, Éliminé, Éliminé en, Année "
        "d'élimination, Ausgeschieden, Ausgeschieden in, Eliminiert, Eliminierungsjahr"
    ),
    **synonyms_of("Final year"),
    "Result": "Results, Outcome, Résultat, Ergebnis, Resultat",
    **REPLACEMENT_HEADERS,
}
