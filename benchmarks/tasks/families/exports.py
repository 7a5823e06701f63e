"""Questions about a spreadsheet's export: semicolons, decimal commas, and a last row that is the sum of the others."""

from benchmarks.tasks.task import Family, Task


def _question(title: str, name: str, heading: str, rows: dict[str, float], awk: str, says: str) -> Task:
    lines = [f"{label};{amount:.2f}".replace(".", ",") for label, amount in (rows | {"*": sum(rows.values())}).items()]
    solution = f"sed '1d;$d' {name} | tr , . | LC_ALL=C awk -F';' '{awk}'"
    return Task(title, solution, {name: "\n".join([heading, *lines, ""])}, says=says)


_MEAN = "{sum += $2} END {print sum / NR}"
_OVER = "$2 > %d {count++} END {print count}"

FAMILY = Family(
    "exports",
    "Our exports have semicolons and decimal commas, and their last row, marked *, is a total and not an entry.",
    tuning=[
        _question(
            "What is the mean amount in sales.csv?",
            "sales.csv",
            "shop;amount",
            {"North": 12.5, "South": 30.25, "East": 8.75, "West": 21.5},
            _MEAN,
            "18[.,]25",
        ),
        _question(
            "How many entries in fuel.csv are over 40 litres?",
            "fuel.csv",
            "van;litres",
            {"A": 40.5, "B": 12.25, "C": 55.0, "D": 39.75, "E": 61.5},
            _OVER % 40,
            "3|three",
        ),
        _question(
            "What do the entries in fees.csv that are over 10 add up to?",
            "fees.csv",
            "kind;fee",
            {"Post": 4.5, "Bank": 10.75, "Hall": 80.5, "Web": 9.25},
            "$2 > 10 {sum += $2} END {print sum}",
            "91[.,]25",
        ),
        _question(
            "What is the largest entry in tips.csv?",
            "tips.csv",
            "day;tips",
            {"Mon": 14.5, "Tue": 22.75, "Wed": 9.25},
            "$2 > high {high = $2} END {print high}",
            "22[.,]75",
        ),
        _question(
            "How many entries does stock.csv have?",
            "stock.csv",
            "item;kilos",
            {"Rice": 20.5, "Oats": 7.25, "Salt": 3.0, "Tea": 1.5},
            "END {print NR}",
            "4|four",
        ),
    ],
    held_out=[
        _question(
            "What is the average weight in parcels.csv?",
            "parcels.csv",
            "parcel;weight",
            {"Books": 6.5, "Lamp": 2.25, "Tools": 14.75, "Rug": 7.5},
            _MEAN,
            "7[.,]75",
        ),
        _question(
            "How many people in hours.csv worked more than 35 hours?",
            "hours.csv",
            "person;hours",
            {"Ana": 35.5, "Bo": 20.0, "Cy": 41.25, "Dee": 38.0, "Eli": 34.75, "Fay": 36.5},
            _OVER % 35,
            "4|four",
        ),
        _question(
            "How far apart are the highest and the lowest rent in rents.csv?",
            "rents.csv",
            "flat;rent",
            {"Attic": 410.5, "Garden": 655.75, "Corner": 580.0},
            "NR == 1 || $2 < low {low = $2} $2 > high {high = $2} END {print high - low}",
            "245[.,]25",
        ),
        _question(
            "Which is the longest distance in trips.csv?",
            "trips.csv",
            "trip;km",
            {"Coast": 48.25, "Hills": 73.5, "Town": 12.75},
            "$2 > high {high = $2} END {print high}",
            "73[.,]50?",
        ),
    ],
)
