"""Tables that tournament directors keep in the same workbook as their results.

The tables are made up, and were written by a model that had not seen the reading rules.
Each function takes an event and a random.Random, and returns a name and a list of rows.
"""

from datetime import date, timedelta

DAY = date(2025, 5, 17)
OTHERS = ["Orla Quimby", "Bram Tolliver", "Ines Farrowby", "Kit Okonde", "Maud Pellow", "Teo Varnish"]
GAMES = ["Harbour Lights", "Turnip Barons", "Moon Ferry", "Salt and Silk", "Otter Rapids", "Nine Lanterns"]


def _pick(chance, wordings):
    """One of several wordings, separated by bars."""
    return chance.choice(wordings.split("|"))


def _table(chance, names, headers, rows):
    """A name and a table, with one wording chosen for the name and for each comma-separated header."""
    return _pick(chance, names), [[_pick(chance, h) or None for h in headers.split(",")], *rows]


def _some(event, chance, least=4):
    """Some of the players, in any order."""
    count = len(event.players)
    return chance.sample(list(event.players), chance.randint(min(least, count), count))


def _ranked(event):
    """Place, name and total of every player, best first."""
    order = sorted(event.totals, key=event.totals.get, reverse=True)
    return [[n, p, round(event.totals[p], 2)] for n, p in enumerate(order, 1)]


def _rounds(event):
    """The event's round numbers."""
    return sorted({row[0] for row in event.rows})


def _boards(event):
    """The players at each round and table."""
    boards = {}
    for row in event.rows:
        boards.setdefault((row[0], row[1]), []).append(row[event.headers.index("Player")])
    return boards


def _replayed(event, chance, rounds, outsiders=False):
    """Rows like those of the given rounds, with other people in the seats."""
    names = list(event.players)
    if outsiders:
        names[: len(OTHERS)] = OTHERS[: len(names)]
    swap = dict(zip(event.players, chance.sample(names, len(names)), strict=True))
    at = event.headers.index("Player")
    return [[*r[:at], swap.get(r[at], r[at]), *r[at + 1 :]] for r in event.rows if r[0] in rounds]


def entry_fees(event, chance):
    """Who has paid to enter, and how."""
    fee = chance.choice([5, 12.5, 20])
    rows = [[p, fee, chance.choice([fee, fee, 0]), _pick(chance, "cash|card|bank")] for p in event.players]
    rows.append(["Total", fee * len(rows), sum(r[2] for r in rows), None])
    return _table(chance, "Entry fees|Money in|Paid", "Name|Player,Fee|Due,Paid|Received,Method|How", rows)


def budget(event, chance):
    """Planned and actual spending."""
    items = chance.sample(["Hall", "Trophies", "Tea", "Printing", "Insurance", "Table hire", "Badges"], 5)
    rows = [[item, chance.randrange(20, 200, 10), round(chance.uniform(10, 220), 2)] for item in items]
    return _table(chance, "Budget|Costs|Accounts", "Item|What,Planned|Estimate,Actual|Spent", rows)


def prizes(event, chance):
    """What the top finishers take home."""
    rows = [[n, p, 60 // n, _pick(chance, "yes|to post")] for n, p, _ in _ranked(event)[:4]]
    return _table(chance, "Prizes|Payouts", "Place|Position,Winner|Player,Voucher|Prize ($),Collected", rows)


def raffle(event, chance):
    """The winning raffle tickets."""
    people = _some(event, chance)
    rows = [[100 + 7 * n, p, game] for n, (p, game) in enumerate(zip(people, GAMES, strict=False))]
    return _table(chance, "Raffle|Door prizes", "Ticket|No.,Winner|Name,Prize|Game", rows)


def lunch(event, chance):
    """Food orders and the tables to bring them to."""
    rows = [
        [p, chance.randint(1, 4), _pick(chance, "Margherita|Soup|Falafel wrap"), chance.choice([6, 7.5, 9])]
        for p in _some(event, chance)
    ]
    return _table(chance, "Lunch|Food orders", "Name|Player|Who,Table,Order|Meal,Price|Owes", rows)


def contacts(event, chance):
    """How to reach each player."""
    rows = [[p, f"guest{n}@example.org", f"555-01{n:02}"] for n, p in enumerate(event.players)]
    return _table(chance, "Contacts|Mailing list", "Name|Player,Email|E-mail,Phone|Mobile", rows)


def lifts(event, chance):
    """Who can drive others to the venue."""
    rows = [[p, chance.randint(1, 4), _pick(chance, "Station|Mill Lane")] for p in _some(event, chance)[:6]]
    return _table(chance, "Lifts|Car share", "Driver|Name,Seats|Places,From|Meeting place", rows)


def hotel(event, chance):
    """Who sleeps in which room."""
    rows = [[101 + n // 2, p, DAY, chance.randint(1, 3)] for n, p in enumerate(_some(event, chance))]
    return _table(chance, "Hotel|Beds", "Room,Guest|Name,Arrives|Check-in,Nights", rows)


def shirts(event, chance):
    """Orders for the event's shirt."""
    rows = [[p, _pick(chance, "S|M|L|XL"), chance.randint(1, 3)] for p in _some(event, chance)]
    return _table(chance, "T-shirts|Merch", "Name|Player,Size,Qty|Count", rows)


def rota(event, chance):
    """The volunteers' jobs in each round."""
    rows = [[n, *chance.sample(OTHERS, 3)] for n in _rounds(event)]
    return _table(chance, "Helpers|Volunteer rota", "Round|Shift,Desk|Door,Referee|Judge,Kitchen", rows)


def timetable(event, chance):
    """When each round starts and ends."""
    rows = [[n, DAY + timedelta((n - 1) // 2), "10:00" if n % 2 else "14:30", 210] for n in _rounds(event)]
    return _table(chance, "Schedule|Timetable", "Round|Session,Date|Day,Start|Begins,Minutes", rows)


def library(event, chance):
    """Games lent to the club."""
    rows = [[g, chance.choice(event.players), chance.randint(2, 7), chance.randint(1, 3)] for g in GAMES]
    return _table(chance, "Library|Games on loan", "Game|Title,Owner|Lent by,Players|Seats,Copies", rows)


def equipment(event, chance):
    """What to pack."""
    rows = [[item, chance.randint(2, 20), _pick(chance, "x|") or None] for item in ("Clocks", "Pens", "Pads")]
    return _table(chance, "Kit|Packing list", "Item,Count|Needed,Packed|In car", rows)


def floor_plan(event, chance):
    """Where each table stands, and whose set is on it."""
    tables = sorted({row[1] for row in event.rows})
    rows = [[n, _pick(chance, "Window|Stage|Annexe"), chance.choice(event.players)] for n in tables]
    return _table(chance, "Floor plan|Hall layout", "Table|Board,Place|Location,Set owner|Set from", rows)


def standings(event, chance):
    """The director's own ranking, sometimes under a title."""
    headers = "Rank|Place|#,Player|Name,Total|Points|Score"
    name, rows = _table(chance, "Standings|Leaderboard|Final ranking", headers, _ranked(event))
    return name, chance.choice([[], [["For the noticeboard", DAY], []]]) + rows


def statistics(event, chance):
    """The director's count of games and average for each player."""
    games = {p: sum(p in board for board in _boards(event).values()) for p in event.totals}
    rows = [[p, games[p], total, round(total / max(games[p], 1), 2)] for _, p, total in _ranked(event)]
    return _table(chance, "Stats|Averages", "Player|Name,Games|Played,Total,Average|Per game", rows)


def champions(event, chance):
    """The winners of earlier years."""
    years = range(chance.randint(2010, 2020), 2025)
    rows = [[year, *chance.sample([*OTHERS, *event.players], 2), chance.randint(14, 49)] for year in years]
    return _table(chance, "Hall of fame|Past champions", "Year,Winner|Champion,Runner-up,Entrants", rows)


def membership(event, chance):
    """Club members and when they must renew."""
    rows = [[200 + n, p, DAY + timedelta(chance.randint(1, 360))] for n, p in enumerate(event.players)]
    return _table(chance, "Members|Subs", "No.|Member no,Name|Member,Renews|Paid until", rows)


def attendance(event, chance):
    """Who came to which club night."""
    nights = [DAY - timedelta(weeks=n) for n in range(chance.randint(3, 8), 0, -1)]
    mark = chance.choice(["x", 1, "Y"])
    rows = [[p, *(chance.choice([mark, mark, None]) for _ in nights)] for p in event.players]
    return _pick(chance, "Attendance|Who came"), [["Name", *nights], *rows]


def waiting_list(event, chance):
    """People hoping for a seat."""
    rows = [[n, p, DAY - timedelta(20 - n)] for n, p in enumerate(chance.sample(OTHERS, 4), 1)]
    return _table(chance, "Waiting list|Reserves", "Position|Place|#,Name|Player,Asked on", rows)


def feedback(event, chance):
    """What people thought of the day."""
    rows = [[p, *(chance.randint(2, 5) for _ in range(3))] for p in _some(event, chance)]
    return _table(chance, "Feedback|Survey", "Name|Player,Venue,Food|Catering,Overall|Stars", rows)


def to_do(event, chance):
    """Jobs to finish before the day."""
    jobs = ["Book hall", "Print score sheets", "Engrave cup", "Buy milk", "Email the draw"]
    rows = [[job, chance.choice(OTHERS), DAY - timedelta(chance.randint(1, 30))] for job in jobs]
    return _table(chance, "To do|Checklist", "Task|Job,Who|Owner,Due|By", rows)


def notes(event, chance):
    """Loose reminders without a header."""
    lines = ["Hall shuts at 22:00", "Round 2 started late", f"{chance.choice(event.players)} has the key"]
    return _pick(chance, "Notes|Misc|Sheet3"), [[line] for line in chance.sample(lines, 3)]


def rulings(event, chance):
    """Rules questions asked during play."""
    asked = ["May a move be taken back?", "Are notes allowed?", "May we pause for tea?"]
    boards = list(_boards(event).items())
    picked = [(chance.choice(boards), question) for question in asked]
    rows = [[*where, chance.choice(who), q, _pick(chance, "Yes|No")] for (where, who), q in picked]
    return _table(chance, "Rulings|Judge calls", "Round,Table,Player|Asked by,Question,Answer", rows)


def seating(event, chance):
    """The seating plan pinned to the door."""
    rows = [[*where, n, p] for where, who in _boards(event).items() for n, p in enumerate(who, 1)]
    return _table(chance, "Seating|The draw", "Round|Rd,Table|Board,Seat|Chair,Player|Name", rows)


def game_lengths(event, chance):
    """How long each table took."""
    rows = [[*where, chance.randint(45, 200), who[0]] for where, who in _boards(event).items()]
    return _table(chance, "Timings|Game lengths", "Round,Table,Minutes|Duration,Sheet handed in by", rows)


def poll(event, chance):
    """The vote on what to play next."""
    rows = [[game, chance.choice(event.players), chance.randint(0, 12)] for game in chance.sample(GAMES, 4)]
    return _table(chance, "Next month poll|What to play", "Game,Suggested by,Votes|Points", rows)


def second_hand(event, chance):
    """Used games sold between rounds."""
    rows = [[game, *chance.sample(list(event.players), 2), chance.randint(4, 35)] for game in GAMES]
    return _table(chance, "Bring and buy|Flea market", "Game|Lot,Seller,Buyer,Price|Sold for", rows)


def last_year(event, chance):
    """Last year's results in the same layout."""
    rows = _replayed(event, chance, _rounds(event), outsiders=True)
    return _pick(chance, "2024 results|Last year|Archive 2023"), [list(event.headers), *rows]


def practice(event, chance):
    """A warm-up round played the night before."""
    rows = _replayed(event, chance, _rounds(event)[:1])
    return _pick(chance, "Practice|Friday warm-up|Friendlies (unranked)"), [list(event.headers), *rows]


def backup(event, chance):
    """A copy of the results taken part of the way through."""
    rows = [list(row) for row in event.rows if row[0] <= max(1, _rounds(event)[-1] - 1)]
    return _pick(chance, "Backup|Copy of results|Results (2)"), [list(event.headers), *rows]


def superseded(event, chance):
    """A first attempt at typing the results, with the names in the wrong rows."""
    rows = _replayed(event, chance, _rounds(event))
    return _pick(chance, "OLD do not use|Wrong version|Scrapped draft"), [list(event.headers), *rows]


def dry_run(event, chance):
    """Invented results typed to try the formulas."""
    rows = _replayed(event, chance, _rounds(event)[:2])
    return _pick(chance, "Test|Dummy data|Dry run"), [list(event.headers), *rows]


def example(event, chance):
    """One filled-in table that shows helpers what to type."""
    at = event.headers.index("Player")
    first = [row for row in event.rows if row[:2] == event.rows[0][:2]]
    rows = [[*r[:at], f"Player {n}", *r[at + 1 :]] for n, r in enumerate(first, 1)]
    return _pick(chance, "Example|Template|How to fill in"), [list(event.headers), *rows]


def what_if(event, chance):
    """A guess at how one more round might go."""
    rows = [[_rounds(event)[-1] + 1, *r[1:]] for r in _replayed(event, chance, _rounds(event)[-1:])]
    return _pick(chance, "What if|Scenario|Simulation"), [list(event.headers), *rows]


def side_event(event, chance):
    """An evening tournament of another game."""
    people = _some(event, chance, 8)
    rows = [[1, n // 4 + 1, p, chance.randint(20, 90)] for n, p in enumerate(people)]
    return _table(chance, "Side event|Moon Ferry side cup", "Round,Table,Player|Name,Score|VP", rows)


def quiz(event, chance):
    """The scores of the quiz after dinner."""
    marks = {p: [chance.randint(2, 10) for _ in range(3)] for p in _some(event, chance)}
    rows = [[p, *each, sum(each)] for p, each in marks.items()]
    return _table(chance, "Pub quiz|Trivia night", "Name|Player,Round 1,Round 2,Round 3,Total", rows)


def juniors(event, chance):
    """The children's separate competition."""
    rows = [[n, 1, p, k] for n in (1, 2) for k, p in enumerate(chance.sample(OTHERS, 4), 1)]
    return _table(chance, "Kids' corner|Junior cup", "Round|Game,Table,Player|Child,Place", rows)


def predictions(event, chance):
    """Guesses at who will win each table."""
    rows = [[*where, chance.choice(who), chance.choice(OTHERS)] for where, who in _boards(event).items()]
    return _table(chance, "Predictions|Sweepstake", "Round,Table,Winner|Pick,Tipped by", rows)


def table_tennis(event, chance):
    """Matches played in the lunch break."""
    pairs = [chance.sample(list(event.players), 2) for _ in range(chance.randint(4, 9))]
    rows = [[n, a, b, 11, chance.randint(0, 9)] for n, (a, b) in enumerate(pairs, 1)]
    return _table(chance, "Ping pong|Lunchtime table tennis", "Match|Game,Winner,Loser,For,Against", rows)


def voided(event, chance):
    """A game that was struck out and played again."""
    rows = [row for row in _replayed(event, chance, _rounds(event)[:1]) if row[1] == event.rows[0][1]]
    rows = [[*row, "Void, replayed"] for row in rows]
    return _pick(chance, "Voided games|Annulled"), [[*event.headers, _pick(chance, "Note|Status")], *rows]


def sporting_votes(event, chance):
    """Marks for being good company, which count only for a separate award."""
    rows = [[*where, p, chance.randint(1, 5)] for where, who in _boards(event).items() for p in who]
    return _table(chance, "Best sport award|Nicest opponent", "Round,Table,Player,Votes|Points|Score", rows)


HARMLESS = [
    entry_fees,
    budget,
    prizes,
    raffle,
    lunch,
    contacts,
    lifts,
    hotel,
    shirts,
    rota,
    timetable,
    library,
    equipment,
    floor_plan,
    standings,
    statistics,
    champions,
    membership,
    attendance,
    waiting_list,
    feedback,
    to_do,
    notes,
    rulings,
    seating,
    game_lengths,
    poll,
    second_hand,
]

AWKWARD = [
    last_year,
    practice,
    backup,
    superseded,
    dry_run,
    example,
    what_if,
    side_event,
    quiz,
    juniors,
    predictions,
    table_tennis,
    voided,
    sporting_votes,
]
