"""Each limit as a figure, with a request that just passes it and one that just fails."""

import pytest

from calculators.substation.outcome import design_substation
from specs.substation import SubstationRequest

STIFF = {"grid_sk_mva": 100_000}
ONE = {"category": 3, "transformer_kva": 630}
TWO = {"category": 2, "transformer_kva": 630}
MOTOR = {"current_a": 100, "cos_phi": 0.85, "motor": {}}
THERMAL = {"release": "thermal_magnetic"}


def of_load(field, base, **more):
    return lambda value: {"loads": [base | {field: value}], **ONE, **more}


def of_request(field, amperes=(400, 400), **more):
    return lambda value: {"loads": [{"current_a": own} for own in amperes], **TWO, **more, field: value}


def worst(request, check_id):
    checks = design_substation(SubstationRequest(**request)).result.checks
    return min((check for check in checks if check.id == check_id), key=lambda check: check.status != "FAIL")


TWICE = {"count": 2}
CABLE = {"current_a": 100, "cos_phi": 1, "cable_mm2": 50}
LIMITS = [
    ("transformer_load", 100, of_load("current_a", {}), 909, 910),
    ("transformer_load", 70, of_load("current_a", {}, max_loading_pct=70), 636, 637),
    ("transformer_load", 95, of_load("current_a", {}, air_temp_c=45), 863, 864),
    ("transformer_load_one_out", 140, of_load("current_a", TWICE, **TWO), 636, 637),
    ("transformer_load_one_out", 120, of_load("current_a", TWICE, **TWO, transformer_type="dry"), 545, 546),
    ("transformer_load_one_out", 125, of_load("current_a", TWICE, **TWO, air_temp_c=40), 568, 569),
    ("transformer_load_fire", 140, of_load("current_a", {"role": "fire"}, **TWO), 1273, 1274),
    ("neutral_current", 25, of_load("current_a", {"phases": 1}, nameplate={"vector_group": "Yyn"}), 227, 228),
    ("supply_category", 2, of_request("transformers"), 2, 1),
    ("transfer_automation", 1, of_request("automatic_transfer", category=1), True, False),
    ("incomer_rating", 909.3, of_request("incomer_settings", incomer_a=1000), {"ir_a": 910}, {"ir_a": 909}),
    ("incomer_setting", 1455, of_request("incomer_settings", incomer_a=1600), {"ir_a": 1455}, {"ir_a": 1456}),
    (
        "incomer_setting",
        1273,
        of_request("incomer_settings", incomer_a=1600, transformer_type="dry"),
        {"ir_a": 1273},
        {"ir_a": 1274},
    ),
    ("bus_tie_rating", 400, of_request("bus_tie_a"), 400, 320),
    ("current_transformer", 909.3, of_request("ct_primary_a"), 1000, 800),
    ("ct_floor", 40, of_request("ct_primary_a"), 2000, 2500),
    ("hv_fuse", 80, of_request("hv_fuse_a"), 80, 63),
    ("hv_fuse_protects", 80, of_request("hv_fuse_a"), 80, 100),
    ("breaking_capacity", 18.187, of_request("breaking_ka"), 20, 18),
    ("making_capacity", 38.052, of_request("breaking_ka"), 20, 18),
    ("busbar_withstand", 19.026, of_request("busbar_withstand_ka"), 19.1, 19),
    ("largest_feeder", None, of_load("breaker_a", {"current_a": 500}, incomer_a=1000), 1000, 1250),
    ("feeder_breaker", None, of_load("current_a", {"breaker_a": 100}), 100, 100.1),
    ("feeder_cable", 200, of_request("air_temp_c", loads=[{"current_a": 200, "cable_mm2": 95}]), 25.9, 26),
    ("cable_withstand", 4.5, of_load("cable_mm2", {"current_a": 14}), 6, 4),
    ("protective_conductor", None, of_load("cable_mm2", {"current_a": 14, "cable_cores": 4}), 10, 6),
    (
        "protective_conductor",
        None,
        of_load("cable_mm2", {"current_a": 14, "cable_cores": 4, "cable_material": "aluminium"}),
        16,
        10,
    ),
    ("protective_conductor", 3, of_load("cable_cores", {"current_a": 14, "phases": 1}), 3, 2),
    ("protective_conductor", 5, of_load("cable_cores", {"current_a": 150}, earthing_system="TN-S"), 5, 4),
    ("neutral_section", 50, of_load("neutral_mm2", {"current_a": 150, "cable_mm2": 95}), 50, 35),
    ("neutral_section", 16, of_load("pe_mm2", {"current_a": 50, "cable_mm2": 16}), 16, 10),
    ("voltage_drop", 7, of_load("length_m", CABLE), 352, 353),
    ("voltage_drop", 8, of_load("length_m", CABLE | {"feeds": "equipment"}), 403, 404),
    ("cable_voltage_drop", 4.5, of_load("current_a", CABLE | {"length_m": 100}), 230, 231),
    ("cable_voltage_drop", 4.75, of_load("current_a", CABLE | {"length_m": 150}), 162, 163),
    ("cable_voltage_drop", 5, of_load("length_m", CABLE), 256, 257),
    ("voltage_drop_one_out", 10, of_load("length_m", CABLE | TWICE | {"pair": "A"}, **TWO), 249, 250),
    ("fault_tripping", 1.2, of_load("length_m", CABLE | {"trip_multiple": 10, "settings": THERMAL}), 185, 186),
    (
        "fault_tripping",
        2.4,
        of_load("length_m", CABLE | {"trip_multiple": 20, "settings": THERMAL, "feeds": "equipment"}),
        81,
        82,
    ),
    ("fault_tripping", 1.2, of_load("length_m", CABLE | {"trip_multiple": 20, "settings": THERMAL}), 185, 186),
    (
        "motor_start_release",
        None,
        of_load("settings", MOTOR | {"breaker_a": 160}),
        THERMAL | {"ii_a": 1050},
        THERMAL | {"ii_a": 1049},
    ),
    ("breaking_capacity", 18.187, of_load("breaking_ka", {"current_a": 50}, breaking_ka=20), 18.2, 18.1),
    ("motor_start_release", 700, of_load("settings", MOTOR | {"breaker_a": 100}), {"tr_s": 8.6}, {"tr_s": 8.5}),
    ("motor_start_voltage", 80, of_load("length_m", MOTOR | {"cable_mm2": 35}, **STIFF), 197, 198),
    ("bus_start_voltage", 85, of_load("current_a", MOTOR, **STIFF), 459, 460),
]  # fmt: skip


@pytest.mark.parametrize(
    ("check_id", "limit", "request_with", "passing", "failing"), LIMITS, ids=[row[0] for row in LIMITS]
)
def test_a_limit_holds_on_both_sides(check_id, limit, request_with, passing, failing):
    inside, outside = worst(request_with(passing), check_id), worst(request_with(failing), check_id)
    assert (inside.status, outside.status) == ("PASS", "FAIL"), (inside.formula, outside.formula)
    assert limit in (None, inside.limit)


@pytest.mark.parametrize(
    ("settings", "status"),
    [
        ({"ir_a": 875, "tr_s": 8, "ii_a": 3000}, "PASS"),
        ({"ir_a": 876, "tr_s": 8, "ii_a": 3000}, "FAIL"),
        ({"ir_a": 800, "tr_s": 9.9, "ii_a": 3000}, "PASS"),
        ({"ir_a": 800, "tr_s": 10.1, "ii_a": 3000}, "FAIL"),
        ({"ir_a": 800, "tr_s": 8, "ii_a": 4090}, "PASS"),
        ({"ir_a": 800, "tr_s": 8, "ii_a": 4100}, "FAIL"),
        ({"ir_a": 800, "tr_s": 8, "isd_a": 3000, "delay_s": 0.11, "ii_a": 20_000}, "PASS"),
        ({"ir_a": 800, "tr_s": 8, "isd_a": 3000, "delay_s": 0.13, "ii_a": 20_000}, "FAIL"),
    ],
)
def test_selectivity_holds_on_both_sides_of_each_stage(settings, status):
    incomer = {"incomer_a": 1000, "incomer_settings": {"ir_a": 1000, "tr_s": 8, "isd_a": 5000, "delay_s": 0.2}}
    loads = [{"current_a": 700, "breaker_a": 1000, "settings": settings}, {"current_a": 10}]
    assert worst({"loads": loads} | ONE | incomer, "selectivity").status == status


@pytest.mark.parametrize(("isd_a", "status"), [(7600, "PASS"), (7700, "FAIL")])
def test_the_incomer_spares_the_fuse(isd_a, status):
    incomer = {"incomer_a": 1000, "incomer_settings": {"ir_a": 950, "tr_s": 8, "isd_a": isd_a}}
    check = worst({"loads": [{"current_a": 100}]} | ONE | incomer, "selectivity")
    assert (check.status, check.limit) == (status, pytest.approx(1.25 * 1.1 * isd_a / 1000, abs=0.001))


@pytest.mark.parametrize(("amperes", "seconds"), [(63, 0.4), (64, 5)])
def test_only_a_large_feeder_is_taken_to_end_at_a_board(amperes, seconds):
    request = {"loads": [{"current_a": amperes, "length_m": 50}]} | ONE
    assert f"Ia({seconds} s)" in worst(request, "fault_tripping").formula
