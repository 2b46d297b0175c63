"""Printing a figure beside its target, as a row of a Markdown table."""

from statistics import median, quantiles


def report(measure: str, result: str, target: str, met: bool) -> None:
    print(f"| {measure} | {result} | {target} | {'met' if met else 'MISSED'} |", flush=True)


def spread(times: list[float]) -> str:
    return f"{median(times):.1f} ms, p95 {quantiles(times, n=20)[-1]:.1f}"


def ratio(measure: str, times: list[float], baseline: list[float], limit: float, of: str, more: str = "") -> None:
    share = median(times) / median(baseline)
    report(measure, f"{spread(times)}{more}: {share:.2f}x", f"{limit}x {of}", share <= limit)
