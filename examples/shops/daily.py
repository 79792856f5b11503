"""The original job: one day's figures for each shop, from the last seven days of orders."""

import argparse
import csv
import datetime
import os


def read_rows(path):
    if not os.path.exists(path):
        return []
    with open(path, newline="") as file:
        return list(csv.DictReader(file))


def read_orders(data, day):
    rows = read_rows(os.path.join(data, day.strftime("orders/%Y/%m/%d.csv")))
    return [(row["shop"], int(row["cents"])) for row in rows]


def write_rows(path, rows):
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


def main():
    flags = argparse.ArgumentParser(description=__doc__)
    flags.add_argument("--data", required=True)
    flags.add_argument("--day", required=True, type=datetime.date.fromisoformat)
    flags.add_argument("--out", required=True)
    args = flags.parse_args()

    # A shop's last row of terms that has begun is the one in force.
    percents = {}
    for row in read_rows(os.path.join(args.data, "terms.csv")):
        shop, since, percent = row["shop"], row["since"], int(row["percent"])
        if since <= str(args.day):
            percents[shop] = percent
    week = [read_orders(args.data, args.day - datetime.timedelta(back)) for back in range(7)]

    totals = [["date", "shop", "cents", "week_mean", "percent", "commission"]]
    alerts = [["shop", "cents", "week_mean"]]
    for shop, percent in sorted(percents.items()):
        sums = [sum(cents for name, cents in orders if name == shop) for orders in week]
        mean = f"{sum(sums) / 7:.2f}"
        totals.append([args.day, shop, sums[0], mean, percent, sums[0] * percent // 100])
        if 14 * sums[0] < sum(sums):  # under half of the mean
            alerts.append([shop, sums[0], mean])
    write_rows(os.path.join(args.out, "totals.csv"), totals)
    write_rows(os.path.join(args.out, "alerts", f"{args.day}.csv"), alerts)


main()
