"""The French and German for the sheets of settings, and for their settings and headers.

Each English word has its French forms and then its German ones, with a semicolon between the two. They are
model-translated: to correct one, add the better form before it, since stored workbooks may use the old one.
What we write is in the catalogues, and a test holds each of those words to be among these.
"""

import re
from collections.abc import Iterable, Mapping

from scorebook.cells.headers import Vocabulary
from scorebook.core.spelling import fold
from scorebook.model.spec import Field

SHEETS = {
    "Settings": "Paramètres, Réglages; Einstellungen",
    "Players": "Joueurs; Spieler",
    "Rounds": "Rondes, Manches; Runden",
    "Roll call": "Appel; Anwesenheit",
    "Systems": "Systèmes; Systeme",
    "Formulas": "Formules; Formeln",
    "Place points": "Points par place; Platzpunkte",
    "Team adjustments": "Ajustements d'équipe; Mannschaftskorrekturen",
    "Events": "Tournois; Turniere",
    "Tracks": "Pistes; Leisten",
    "Skills": "Compétences; Fähigkeiten",
    "Cards": "Cartes; Karten",
}
SETTINGS = {
    "Setting": "Paramètre, Réglage; Einstellung",
    "Event": "Tournoi, Événement; Turnier, Veranstaltung",
    "Date": "Date; Datum",
    "Official system": "Système officiel; Offizielles System",
    "Compare with": "Comparer avec; Vergleichen mit",
    "Best score": "Meilleur score; Beste Punktzahl",
    "Several games in a round": "Plusieurs parties par ronde; Mehrere Partien pro Runde",
    "Best results": "Meilleurs résultats; Beste Ergebnisse",
    "Result weights": "Poids des résultats; Gewichte der Ergebnisse",
    "Rest average weight": "Poids de la moyenne du reste; Gewicht des Restdurchschnitts",
    "Divide by games plus": "Diviser par les parties plus; Teilen durch Partien plus",
    "Minimum games": "Minimum de parties, Parties minimum; Mindestpartien, Mindestanzahl Partien",
    "Score decimals": "Décimales du score, Décimales; Nachkommastellen",
    "Tie-breaks": "Départages, Départage; Feinwertung",
    "Top board": "Table finale; Finalbrett, Spitzenbrett",
    "Top board places": "Places de la table finale; Plätze am Finalbrett",
    "Top board by": "Table finale selon; Finalbrett nach",
    "Top board ties": "Égalités à la table finale; Gleichstand am Finalbrett",
    "Sit-out points": "Points d'exempt; Freilospunkte",
    "Replacements": "Remplacements; Ersatzspieler",
    "Best country by": "Meilleur pays selon; Beste Großmacht nach",
    "Team best": "Meilleurs de l'équipe; Beste der Mannschaft",
    "Adjustments count for teams": "Ajustements pour les équipes; Korrekturen für Mannschaften",
    "Industrial Age": "Âge industriel; Industriezeitalter",
    "Results in": "Résultats dans; Ergebnisse in",
    "Ignore": "Ignorer; Ignorieren",
    "Read as": "Lire comme; Lesen als",
    "Finished": "Terminé; Beendet",
    "Seat by": "Placer selon; Setzen nach",
    "Powers by": "Puissances par; Großmächte durch",
    "Table size": "Taille des tables; Tischgröße",
    "Least table size": "Taille minimale des tables; Kleinste Tischgröße",
    "Seating seed": "Numéro du tirage; Nummer der Auslosung",
    "Map": "Carte; Karte",
    "Powers": "Puissances; Großmächte, Mächte",
    "Centres on the map": "Centres sur la carte; Zentren auf der Karte",
    "Centres to win": "Centres pour gagner; Zentren zum Sieg",
    "First year": "Première année; Erstes Jahr",
    "Also write": "Écrire aussi; Auch schreiben",
    "Language": "Langue; Sprache",
    "Encoding": "Encodage; Zeichensatz",
    "Season": "Saison; Saison",
    "Season minimum games": "Minimum de parties de la saison; Mindestpartien der Saison",
    "Circuit": "Circuit; Turnierserie",
    "Circuit points": "Points du circuit; Serienpunkte",
    "Best events": "Meilleurs tournois; Beste Turniere",
    "Minimum events": "Minimum de tournois; Mindestturniere",
    "Archive": "Archives; Archiv",
}
VALUES = {
    "Recorded": "Saisi, Scores saisis; Eingetragen, Punkte eingetragen",
    "all": "tous, toutes, tout; alle",
    "none": "aucun, aucune; keine",
    "off": "désactivé; aus",
    "unrounded": "sans arrondi; ungerundet",
    "highest": "le plus haut, plus haut; höchste",
    "lowest": "le plus bas, plus bas; niedrigste",
    "separate": "séparées; getrennt",
    "best": "meilleure; beste",
    "sum": "somme; Summe",
    "solos": "solos; Soli",
    "draws": "nulles; Remis",
    "tops": "premières places; erste Plätze",
    "best game": "meilleure partie; beste Partie",
    "centres": "centres; Zentren",
    "games": "parties; Partien",
    "wins": "victoires; Siege",
    "score": "score; Punktzahl",
    "director": "directeur; Turnierleitung",
    "total": "total; Gesamt",
    "last pick": "dernier choix; letzte Wahl",
    "starter": "titulaire; Startspieler",
    "finisher": "remplaçant; Ersatz",
    "nobody": "personne; niemand",
    "pro rata": "au prorata; anteilig",
    "variety": "variété; Abwechslung",
    "standings": "classement; Rangliste",
    "rotation": "rotation; Rotation",
    "choice": "choix; Wahl",
    "choice, lowest first": "choix inversé; umgekehrte Wahl",
    "calculator": "calculateur; Rechner",
    "nothing": "rien; nichts",
    "wherever they are": "où qu'ils soient; überall",
    "the map's": "selon la carte; laut Karte",
    "the rule's": "selon la règle; laut Regel",
    "guessed": "deviné; erraten",
    "Minimum games": SETTINGS["Minimum games"],
}
_PLAYERS = {"Players": "Joueurs; Spieler"}
_SYSTEM = {"System": "Système; System"}
WORDS = {
    "Players": {
        "Also known as": "Autres noms; Auch bekannt als",
        "Unranked": "Non classé, Non classée, Hors classement; Außer Wertung",
        "Sat out": "Exempt; Ausgesetzt",
        "Keep apart": "Séparer de; Getrennt von",
        "Tie order": "Ordre de départage; Reihenfolge bei Gleichstand",
    },
    "Rounds": {
        **_SYSTEM,
        "Always counts": "Compte toujours; Zählt immer",
        "Team round": "Ronde par équipes; Mannschaftsrunde",
    },
    "Systems": {
        "Name": "Nom; Name",
        "Based on": "Basé sur; Basiert auf",
        "Parameter": "Paramètre; Parameter",
        "Value": "Valeur; Wert",
    },
    "Formulas": {
        **_SYSTEM,
        "Part": "Composante; Teil",
        "Formula": "Formule; Formel",
        "Counts in": "Compte pour; Zählt bei",
    },
    "Place points": {
        **_PLAYERS,
        "1st": "1er, 1re; 1. Platz",
        "2nd": "2e, 2ème; 2. Platz",
        "3rd": "3e, 3ème; 3. Platz",
    }
    | {f"{place}th": f"{place}e, {place}ème; {place}. Platz" for place in range(4, 21)},
    "Events": {
        **_PLAYERS,
        "File": "Fichier; Datei",
        "Major": "Majeur; Hauptturnier",
        "Boards": "Tables; Bretter",
    },
}
"""By sheet: its headers, besides those that `model/fields.py` has."""
PROGRESS = {
    "Population": "Population; Bevölkerung",
    "Prestige": "Prestige; Ansehen",
    "Army": "Armée; Armee",
    "Board points": "Points de plateau; Tableaupunkte",
    "Card points": "Points de cartes; Kartenpunkte",
    "Track": "Piste; Leiste",
    "Players": "Joueurs, Nombre de joueurs; Spieler, Spielerzahl",
    "Skill": "Compétence; Fähigkeit",
    "Level": "Niveau; Stufe",
    "Points": "Points, Points de victoire; Punkte, Siegpunkte",
    "Card": "Carte; Karte",
    "Type": "Type; Typ",
}
"""The headers that Progress's sheets are known by. They are read as `games/progress/spec.py` has them."""


def forms(both: str) -> list[str]:
    return re.split("[,;] ", both) if both else []


def by_foreign(words: Mapping[str, str]) -> dict[str, str]:
    """The English for each folded form."""
    return {fold(form): english for english, both in words.items() for form in forms(both)}


def vocabulary_of(sheet: str, fields: Iterable[Field]) -> Vocabulary:
    """The sheet's headers in all three languages."""
    return Vocabulary(
        field._replace(synonyms=", ".join([field.synonyms, *forms(WORDS[sheet].get(field.header, ""))]))
        for field in fields
    )
