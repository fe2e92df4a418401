"""pandapower's voltage drops, motor starts and motor-fed faults on seeded substations, for the tests to compare with.

.venv/bin/python -m benchmarks.peer > fixtures/pandapower.json
"""

import json
import warnings
from math import acos, sqrt, tan
from random import Random
from typing import Any

import pandapower
from pandapower.shortcircuit import calc_sc

from calculators.substation import cable_tables, norms
from calculators.substation.outcome import design_substation
from calculators.substation.stated_back import stated_back
from specs.substation import SubstationRequest

_CASES = 30


def _request(seed: int) -> dict[str, Any]:
    """A motor and two boards, with all that the calculator chose for them stated."""
    rng = Random(seed)
    loads: list[dict[str, Any]] = [
        {
            "power_kw": rng.randint(15, 160),
            "cos_phi": rng.choice((0.7, 0.8, 0.87, 0.95)),
            "length_m": rng.randint(20, 250),
            "cable_material": rng.choice(("copper", "aluminium")),
        }
        for _ in range(3)
    ]
    loads[0]["motor"] = {"multiple": rng.choice((5.5, 6.5, 7))}
    given = {"loads": loads, "category": 3, "grid_sk_mva": rng.choice((80, 150, 300)), "fault_method": "iec60909"}
    request = SubstationRequest.model_validate(given)
    return stated_back(request, design_substation(request).result)


def _network(request: dict[str, Any], *, is_warm: bool) -> Any:
    """Buses 0 and 1 are the transformer's, and then comes the end of each feeder."""
    net, kva = pandapower.create_empty_network(), request["transformer_kva"]
    unit = norms.CATALOG[kva]
    hv, bus = pandapower.create_bus(net, 10), pandapower.create_bus(net, 0.4)
    pandapower.create_ext_grid(net, hv, s_sc_max_mva=request["grid_sk_mva"], rx_max=0.1)
    pandapower.create_transformer_from_parameters(
        net, hv, bus, kva / 1000, 10, 0.4, 100 * unit.load_kw / kva, unit.uk_pct, 0, 0
    )
    for load in request["loads"]:
        material, section = load["cable_material"], load["cable_mm2"]
        warm = 1000 * cable_tables.SERVICE_RESISTIVITY_OHM_MM2_PER_M[material] / section
        resistance = warm if is_warm else cable_tables.RESISTANCE_OHM_PER_KM[material][section]
        end = pandapower.create_bus(net, 0.4)
        pandapower.create_line_from_parameters(
            net, bus, end, load["length_m"] / 1000, resistance, 0.08, 0, 1, parallel=load["cable_runs"]
        )
    return net


def _add_load(net: Any, at: int, kva: float, cos_phi: float, model: str) -> None:
    shares = {f"const_{model}_{part}_percent": 100 for part in "pq"}
    active_mw = kva * cos_phi / 1000
    pandapower.create_load(net, at + 2, active_mw, active_mw * tan(acos(cos_phi)), **shares)


def _drops_pct(request: dict[str, Any]) -> list[float]:
    net = _network(request, is_warm=True)
    for at, load in enumerate(request["loads"]):
        _add_load(net, at, load["power_kw"] / load["cos_phi"], load["cos_phi"], "i")
    pandapower.runpp(net, numba=False, max_iteration=100)
    return [round(100 * (1 - voltage), 4) for voltage in net.res_bus.vm_pu[2:]]


def _start_pct(request: dict[str, Any]) -> float:
    """The grid's impedance stands behind a source that gave 10 kV at the transformer before the start."""
    net, (motor, *others) = _network(request, is_warm=True), request["loads"]
    net.ext_grid.loc[0, "bus"] = source = pandapower.create_bus(net, 10)
    reactance_ohm = 10**2 / request["grid_sk_mva"] / sqrt(1.01)
    pandapower.create_line_from_parameters(net, source, 0, 1, 0.1 * reactance_ohm, reactance_ohm, 0, 1)
    for at, load in enumerate(others, 1):
        _add_load(net, at, load["power_kw"] / load["cos_phi"], load["cos_phi"], "i")
    pandapower.runpp(net, numba=False, max_iteration=100)
    net.ext_grid.loc[0, "vm_pu"] = 1 / net.res_bus.vm_pu[0]
    _add_load(net, 0, motor["motor"]["multiple"] * motor["power_kw"] / motor["cos_phi"], 0.3, "z")
    pandapower.runpp(net, numba=False, max_iteration=100)
    return float(round(100 * net.res_bus.vm_pu[2], 3))


def _faults_ka(request: dict[str, Any]) -> list[float]:
    """At the bus, without the motor and with it."""
    net, motor, found = _network(request, is_warm=False), request["loads"][0], []
    for _ in range(2):
        calc_sc(net, fault="3ph", case="max")
        found.append(round(net.res_bus_sc.ikss_ka[1], 4))
        pandapower.create_motor(
            net, 2, motor["power_kw"] / 1000, motor["cos_phi"], cos_phi_n=motor["cos_phi"], efficiency_n_percent=100,
            lrc_pu=motor["motor"]["multiple"], rx=norms.MOTOR_R_OVER_X, vn_kv=0.4,
        )  # fmt: skip
    return found


def main() -> None:
    warnings.simplefilter("ignore")
    cases = [
        {"request": own, "drops_pct": _drops_pct(own), "start_pct": _start_pct(own), "faults_ka": _faults_ka(own)}
        for own in map(_request, range(_CASES))
    ]
    print("[\n" + ",\n".join(map(json.dumps, cases)) + "\n]")


if __name__ == "__main__":
    main()
