"""Writes made-up orders of five shops to ./data: a year, or as many days as given."""

import datetime
import pathlib
import random
import sys

SHOPS = ["east", "harbour", "north", "south", "west"]
FIRST = datetime.date(2025, 1, 1)


def main(days):
    dice = random.Random(1)
    data = pathlib.Path("data")
    terms = ["shop,since,percent"]
    for n in range(days):
        day = FIRST + datetime.timedelta(n)
        for i, shop in enumerate(SHOPS):
            if n == 0 or n % 45 == 9 * i + 8:  # each shop's commission changes every 45 days
                terms.append(f"{shop},{day},{10 + (n + i) % 7}")
        orders = ["order,shop,cents"]
        for i in range(dice.randint(20, 40)):
            orders.append(f"{n}-{i},{dice.choice(SHOPS)},{dice.randint(300, 9000)}")
        path = data / day.strftime("orders/%Y/%m/%d.csv")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(orders) + "\n")
    (data / "terms.csv").write_text("\n".join(terms) + "\n")


main(int(sys.argv[1]) if len(sys.argv) > 1 else 365)
