"""Seeded requests of every kind, which state only what a customer would."""

from random import Random

STARTS = ("direct", "star_delta", "soft", "drive")


def _load(rng):
    if rng.random() < 0.15:
        return {"current_a": rng.randint(2, 60), "phases": 1, "length_m": rng.randint(5, 80)}
    load = {"power_kw": round(2 * 100 ** rng.random(), 1), "cos_phi": rng.choice((0.65, 0.8, 0.9, 0.98))}
    load = load if rng.random() < 0.8 else {"current_a": rng.randint(5, 500)}
    options = {
        "count": rng.randint(2, 3),
        "laying": rng.choice(("soil", "pipe")),
        "grouped": rng.randint(2, 8),
        "cable_material": "aluminium",
        "insulation": "xlpe",
        "category": rng.randint(1, 3),
    }
    load |= {name: value for name, value in options.items() if rng.random() < 0.2}
    if rng.random() < 0.85:
        load["length_m"] = rng.randint(5, 300)
    if "power_kw" in load and rng.random() < 0.35:
        load["motor"] = {"start": rng.choice(STARTS)}
    if "power_kw" in load and rng.random() < 0.3:
        load[rng.choice(("utilisation", "demand_factor"))] = rng.choice((0.2, 0.5, 0.8))
    return load


def job(seed):
    rng = Random(seed)
    loads = [_load(rng) for _ in range(rng.randint(1, 7))]
    if rng.random() < 0.2:
        loads.append(loads[0] | {"role": "standby", "count": 1})
    if rng.random() < 0.2:
        loads.append(_load(rng) | {"pair": "House", "count": 2})
    if rng.random() < 0.15:
        loads.append(_load(rng) | {"role": "fire"})
    if rng.random() < 0.2:
        loads.append({"role": "spare", "breaker_a": rng.choice((16, 25))})
    options = {
        "hv_kv": 6,
        "transformer_type": "dry",
        "earthing_system": "TN-S",
        "shed_category_3": True,
        "max_loading_pct": 70,
        "grid_sk_mva": rng.choice((60, 250)),
        "air_temp_c": 40,
        "fault_method": "iec60909",
        "nameplate": {"vector_group": "Yyn"},
    }
    request = {name: value for name, value in options.items() if rng.random() < 0.15}
    if rng.random() < 0.2 and any("cos_phi" in load for load in loads):
        request["compensation_kvar"] = rng.choice((25, 50, 100))
    return request | {"loads": loads, "category": rng.randint(1, 3), "lang": rng.choice(("en", "ru", "fr"))}
