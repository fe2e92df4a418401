"""Fault currents beside pandapower on the same case, and how a design grows with its feeders."""

import json
import warnings
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import pandapower
from pandapower.shortcircuit import calc_sc

from benchmarks.measure import Row, fresh_toolbox, median_ms
from calculators.substation.short_circuit import calculate_faults
from specs.faults import FaultsRequest

CASE = json.loads((Path(__file__).parent.parent / "fixtures/faults.json").read_text())["cases"][0]["request"]


def _network(case: FaultsRequest) -> pandapower.pandapowerNet:
    grid, unit, cable = case.grid, case.transformer, case.cable
    net = pandapower.create_empty_network()
    hv, bus, end = (pandapower.create_bus(net, kv) for kv in (case.hv_kv, case.lv_kv, case.lv_kv))
    pandapower.create_ext_grid(
        net, hv, s_sc_max_mva=grid.sk_max_mva, s_sc_min_mva=grid.sk_min_mva, rx_max=grid.rx_max, rx_min=grid.rx_min,
        x0x_max=1, x0x_min=1, r0x0_max=0.1, r0x0_min=0.1,
    )  # fmt: skip
    base_mohm, resistive_pct = (1000 * unit.lv_kv) ** 2 / unit.rated_kva, 100 * unit.pk_kw / unit.rated_kva
    pandapower.create_transformer_from_parameters(
        net, hv, bus, unit.rated_kva / 1000, unit.hv_kv, unit.lv_kv, resistive_pct, unit.uk_pct, 0, 0,
        vector_group="Dyn", vk0_percent=100 * abs(complex(unit.r0_mohm, unit.x0_mohm)) / base_mohm,
        vkr0_percent=100 * unit.r0_mohm / base_mohm, mag0_percent=1e6, mag0_rx=0, si0_hv_partial=0.9,
    )  # fmt: skip
    pandapower.create_line_from_parameters(
        net, bus, end, cable.length_m / 1000, cable.r_ohm_per_km, cable.x_ohm_per_km, 0, 1, parallel=cable.parallel,
        r0_ohm_per_km=cable.r0_ohm_per_km, x0_ohm_per_km=cable.x0_ohm_per_km, c0_nf_per_km=0,
        endtemp_degree=cable.end_temp_c,
    )  # fmt: skip
    return net


def _pandapower(net: pandapower.pandapowerNet) -> tuple[float, float]:
    """The greatest and the least current at the cable's end, on a network that is built already."""
    calc_sc(net, fault="3ph", case="max", ip=True)
    greatest = net.res_bus_sc.ikss_ka.iloc[-1]
    calc_sc(net, fault="1ph", case="min")
    return greatest, net.res_bus_sc.ikss_ka.iloc[-1]


def rows() -> Iterator[Row]:
    warnings.simplefilter("ignore")
    net, end = _network(FaultsRequest(**CASE)), calculate_faults(FaultsRequest(**CASE)).cable_end
    assert [round(ka, 3) for ka in _pandapower(net)] == [end.ik3_max_ka, end.ik1_min_ka], "not the same case"
    ours = median_ms(lambda: calculate_faults(FaultsRequest(**CASE)), 1001)
    yield Row("`calculate_faults`, in process", ours, "pandapower", median_ms(lambda: _pandapower(net)), "ratio ≤ 0.01")

    fresh = count(1)  # No call may be answered from the store.
    with fresh_toolbox() as toolbox:

        def design(feeders: int) -> None:
            """The same total load, with a motor on every fourth feeder and no two feeders alike."""
            shift = next(fresh) / 1000
            loads = [
                {"power_kw": (1 + n / feeders) * 600 / feeders + shift, "cos_phi": 0.9, "length_m": 30 + n % 20 * 7}
                | ({"motor": {"start": "direct"}} if n % 4 == 0 else {})
                for n in range(feeders)
            ]
            toolbox.call("design_substation", {"loads": loads, "category": 2, "grid_sk_mva": 100 + shift})

        many, few = median_ms(lambda: design(200)), median_ms(lambda: design(20))
    yield Row("`design_substation`, 200 feeders, stored", many, "20 feeders", few, "ratio ≤ 12")
