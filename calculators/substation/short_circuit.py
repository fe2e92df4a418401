"""Fault currents in a radial low-voltage network, by GOST 28249 or IEC 60909. Milliohms, volts and kA."""

from dataclasses import dataclass
from math import atan2, exp, pi, sin, sqrt

from specs.faults import FaultCable, FaultCurrents, Faults, FaultsRequest, FaultTransformer, Method
from specs.vocabulary import Words

_IEC_HV_FACTORS = (1.1, 1.0)
_IEC_LV_FACTORS = {6: (1.05, 0.95), 10: (1.1, 0.9)}
_RESISTANCE_PER_KELVIN = 0.004


@dataclass(frozen=True)
class Network:
    """What feeds a fault: positive sequence for the greatest and the least current, and zero sequence."""

    method: Method
    voltage_max_v: float
    voltage_min_v: float
    z1_max: complex
    z1_min: complex
    z0_min: complex

    def through(self, z1: complex, z0: complex, end_temp_c: float) -> "Network":
        """The network at the far end of a line, which is cold for the greatest current and hot for the least."""
        heating = 1 + _RESISTANCE_PER_KELVIN * (end_temp_c - 20)
        hot1, hot0 = (complex(z.real * heating, z.imag) for z in (z1, z0))
        return Network(
            self.method,
            self.voltage_max_v,
            self.voltage_min_v,
            self.z1_max + z1,
            self.z1_min + hot1,
            self.z0_min + hot0,
        )

    @property
    def ik3_max_ka(self) -> float:
        """I3 = U / (√3·|Z1|)."""
        return self.voltage_max_v / (sqrt(3) * abs(self.z1_max))

    @property
    def loop_mohm(self) -> float:
        return abs(2 * self.z1_min + self.z0_min)

    @property
    def ik1_min_ka(self) -> float:
        """I1 = √3·U / |2·Z1 + Z0|."""
        return sqrt(3) * self.voltage_min_v / self.loop_mohm

    @property
    def peak_factor(self) -> float:
        """IEC: κ = 1.02 + 0.98·exp(-3R/X). GOST: K = 1 + sin φ·exp(-t/Ta), t = 0.01·(π/2 + φ)/π, Ta = X/(314·R)."""
        ratio = self.z1_max.real / self.z1_max.imag
        if self.method == "iec60909":
            return 1.02 + 0.98 * exp(-3 * ratio)
        phi = atan2(1, ratio)
        return 1 + sin(phi) * exp(-0.01 * (pi / 2 + phi) / pi * 314 * ratio)

    @property
    def ip_ka(self) -> float:
        return sqrt(2) * self.peak_factor * self.ik3_max_ka


def transformer_mohm(unit: FaultTransformer) -> complex:
    """Z = uk·U²/S and R = Pk·U²/S², of one unit.

    >>> z = transformer_mohm(FaultTransformer(rated_kva=1000, uk_pct=5.5, pk_kw=11.2))
    >>> round(z.real, 2), round(z.imag, 2)
    (1.79, 8.62)
    """
    base = (unit.lv_kv * 1000) ** 2 / unit.rated_kva
    resistance = unit.pk_kw / unit.rated_kva * base
    return complex(resistance, sqrt((unit.uk_pct / 100 * base) ** 2 - resistance**2))


def at_bus(request: FaultsRequest, *, stiff_grid: bool = False) -> Network:
    """The network at the low-voltage bus. A stiff grid adds no impedance to the greatest current."""
    unit, grid = request.transformer, request.grid
    z1 = transformer_mohm(unit)
    z0 = z1 if unit.r0_mohm is None or unit.x0_mohm is None else complex(unit.r0_mohm, unit.x0_mohm)
    powers = (grid.sk_max_mva, grid.sk_min_mva or grid.sk_max_mva)
    if request.method == "gost28249":
        voltage_max_v = voltage_min_v = unit.lv_kv * 1000
        grid_max, grid_min = (complex(0, 1000 * unit.lv_kv**2 / power) for power in powers)
        correction = 1.0
    else:
        c_max, c_min = _IEC_LV_FACTORS[request.lv_tolerance_pct]
        voltage_max_v, voltage_min_v = c_max * request.lv_kv * 1000, c_min * request.lv_kv * 1000
        referred_kv = request.hv_kv * unit.lv_kv / (unit.hv_kv or request.hv_kv)
        grid_max, grid_min = (
            1000 * c * referred_kv**2 / power * complex(ratio, 1) / sqrt(1 + ratio**2)
            for c, power, ratio in zip(_IEC_HV_FACTORS, powers, (grid.rx_max, grid.rx_min), strict=True)
        )
        correction = 0.95 * c_max / (1 + 0.6 * z1.imag * unit.rated_kva / (unit.lv_kv * 1000) ** 2)  # K_T
    return Network(
        request.method,
        voltage_max_v,
        voltage_min_v,
        z1_max=(0 if stiff_grid else grid_max) + correction * z1 / unit.parallel,
        z1_min=grid_min + z1 / unit.parallel + request.arc_mohm,
        z0_min=z0 / unit.parallel + request.arc_mohm,
    )


def _at_end(bus: Network, cable: FaultCable) -> Network:
    length_m = cable.length_m / cable.parallel
    z1, z0 = complex(cable.r_ohm_per_km, cable.x_ohm_per_km), complex(cable.r0_ohm_per_km, cable.x0_ohm_per_km)
    return bus.through(z1 * length_m, z0 * length_m, cable.end_temp_c)


def _currents(network: Network) -> FaultCurrents:
    return FaultCurrents(
        ik3_max_ka=round(network.ik3_max_ka, 3), ip_ka=round(network.ip_ka, 3), ik1_min_ka=round(network.ik1_min_ka, 3)
    )


def calculate_faults(request: FaultsRequest) -> Faults:
    bus, words = at_bus(request), Words("substation", request.lang)
    applies = {
        "radial": True,
        "gost_grid": request.method == "gost28249",
        "metallic": not request.arc_mohm,
        "one_grid_power": request.grid.sk_min_mva is None,
        "delta_winding": request.transformer.r0_mohm is None,
    }
    return Faults(
        method=request.method,
        bus=_currents(bus),
        cable_end=_currents(_at_end(bus, request.cable)) if request.cable else None,
        assumptions=tuple(words(f"assume.{key}") for key, holds in applies.items() if holds),
    )
