"""The chart in docs/performance.md."""

_SERIES = {"paced": "#11663f", "saturated": "#e0a526"}
_LEFT, _WIDTH, _ROW = 175, 420, 42


def bar_chart(costs: dict[str, list[float]]) -> str:
    """Draw each server's paced and saturated CPU a move."""
    scale, height = _WIDTH / max(map(max, costs.values())), 50 + _ROW * len(costs)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 650 {height}"',
        'font-family="sans-serif" font-size="13">',
        f'<rect width="650" height="{height}" fill="#fff"/>',
        '<text x="10" y="22" font-weight="bold">Server CPU a move, in µs (less is better)</text>',
    ]
    for index, (name, colour) in enumerate(_SERIES.items()):
        x = 440 + 90 * index
        parts.append(f'<rect x="{x}" y="12" width="12" height="12" fill="{colour}"/>')
        parts.append(f'<text x="{x + 17}" y="22">{name}</text>')
    for row, (server, figures) in enumerate(costs.items()):
        top = 42 + row * _ROW
        parts.append(f'<text x="{_LEFT - 8}" y="{top + 20}" text-anchor="end">{server}</text>')
        for index, (figure, colour) in enumerate(zip(figures, _SERIES.values(), strict=True)):
            y, length = top + 16 * index, round(figure * scale)
            parts.append(f'<rect x="{_LEFT}" y="{y}" width="{length}" height="14" fill="{colour}"/>')
            parts.append(f'<text x="{_LEFT + length + 5}" y="{y + 12}">{figure:.0f}</text>')
    return "\n".join([*parts, "</svg>\n"])
