"""The grid and a transformer as the bus sees them: what passes downward to every feeder."""

from dataclasses import dataclass, replace
from math import sqrt

from calculators.substation import norms
from calculators.substation.demand import Demand
from calculators.substation.loads import PHASE_VOLTAGE_V
from calculators.substation.short_circuit import Network, at_bus, transformer_mohm
from specs.errors import InvalidInput
from specs.faults import FaultsRequest, FaultTransformer, Grid
from specs.substation import Nameplate, SubstationRequest
from specs.wording import figure, say


@dataclass(frozen=True)
class Supply:
    """`network` is of the transformer alone. `motors_mohm` is all that feeds a fault from below."""

    unit: FaultTransformer
    network: Network
    knows_zero_sequence: bool
    motors_mohm: complex | None = None

    def with_motors(self, mohm: complex | None) -> "Supply":
        return replace(self, motors_mohm=mohm)

    @property
    def ik3_ka(self) -> float:
        """I3 = U·|1/Z1 + 1/Zm| / √3."""
        motors = 1 / self.motors_mohm if self.motors_mohm else 0
        return self.network.voltage_max_v * abs(1 / self.network.z1_max + motors) / sqrt(3)

    @property
    def motors_ka(self) -> float:
        return self.network.voltage_max_v / (sqrt(3) * abs(self.motors_mohm)) if self.motors_mohm else 0

    @property
    def ip_ka(self) -> float:
        """The peaks of the two branches add up."""
        return self.network.ip_ka + sqrt(2) * norms.MOTOR_PEAK_FACTOR * self.motors_ka

    @property
    def source_mohm(self) -> complex:
        """The weakest grid and the transformer, which a starting motor loads."""
        return self.network.z1_min - norms.ARC_AND_CONTACTS_MOHM

    def drop_at_pct(self, phasor_a: complex) -> float:
        """In the transformer: ΔU = a + b²/200, with a = R·Ia + X·Ir and b = X·Ia - R·Ir in percent of 231 V."""
        pct = transformer_mohm(self.unit) * phasor_a.conjugate() / (10 * PHASE_VOLTAGE_V)
        return pct.real + pct.imag**2 / 200

    def drop_pct(self, demand: Demand) -> float:
        return max(self.drop_at_pct(phase.phasor_a) for phase in demand.phases)


def grid_mva(request: SubstationRequest) -> float | None:
    """Sk = √3·U·Ik, at the network's mean voltage by GOST and at its rated voltage by IEC."""
    if not request.grid_ik_ka:
        return request.grid_sk_mva
    factor = norms.MEAN_VOLTAGE_FACTOR if request.fault_method == "gost28249" else 1
    return sqrt(3) * factor * request.hv_kv * request.grid_ik_ka


def _unit(plate: Nameplate, rated_kva: int) -> FaultTransformer:
    """The nameplate's figures, and the catalog's for the rest."""
    catalog = norms.CATALOG[rated_kva]
    uk_pct, pk_kw = plate.uk_pct or catalog.uk_pct, plate.pk_kw or catalog.load_kw
    if 100 * pk_kw / rated_kva >= uk_pct:
        raise InvalidInput(
            f"The nameplate does not fit a {rated_kva} kVA unit: load losses of {pk_kw:g} kW are impossible with "
            f"uk {uk_pct:g}%. Check `pk_kw`, and state the `transformer_kva` that it belongs to.",
            "nameplate",
            text=say("substation.nameplate", kva=rated_kva, kw=figure(pk_kw, "g"), uk=figure(uk_pct, "g")),
        )
    zero = norms.YYN_ZERO_SEQUENCE_MOHM.get(rated_kva) if plate.vector_group == "Yyn" else None
    return FaultTransformer(
        rated_kva=rated_kva,
        uk_pct=uk_pct,
        pk_kw=pk_kw,
        r0_mohm=zero.real if zero else None,
        x0_mohm=zero.imag if zero else None,
    )


def supply_of(request: SubstationRequest, rated_kva: int) -> Supply:
    """An unknown grid is taken as stiff for the greatest current and weak for the least."""
    plate, power_mva = request.nameplate or Nameplate(), grid_mva(request)
    unit = _unit(plate, rated_kva)
    faults = FaultsRequest(
        method=request.fault_method,
        hv_kv=request.hv_kv,
        grid=Grid(sk_max_mva=power_mva or norms.WEAK_GRID_MVA),
        transformer=unit,
        arc_mohm=norms.ARC_AND_CONTACTS_MOHM,
    )
    knows_zero_sequence = plate.vector_group == "Dyn" or unit.r0_mohm is not None
    return Supply(unit, at_bus(faults, stiff_grid=power_mva is None), knows_zero_sequence)
