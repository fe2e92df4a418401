"""Cables' sections, resistances, ampacities and derating factors, by the PUE and by GOST R 50571.5.52."""

from typing import Literal, TypeAlias

from specs.substation import Insulation, Laying, Material

SECTIONS_MM2 = (1.5, 2.5, 4, 6, 10, 16, 25, 35, 50, 70, 95, 120, 150, 185, 240, 300)


def _by_section(*values: float) -> dict[float, float]:
    """0 stands for a section that a table lacks."""
    return {section: value for section, value in zip(SECTIONS_MM2, values, strict=False) if value}


# GOST 22483, at 20 °C. For 6 mm² aluminium the higher of two published values.
RESISTANCE_OHM_PER_KM: dict[Material, dict[float, float]] = {
    "copper": _by_section(
        12.1, 7.41, 4.61, 3.08, 1.83, 1.15, 0.727, 0.524, 0.387, 0.268, 0.193, 0.153, 0.124, 0.0991, 0.0754, 0.0601
    ),
    "aluminium": _by_section(
        0, 12.1, 7.41, 5.11, 3.08, 1.91, 1.2, 0.868, 0.641, 0.443, 0.32, 0.253, 0.206, 0.164, 0.125, 0.1
    ),
}  # fmt: skip
REACTANCE_OHM_PER_KM = 0.08
SERVICE_RESISTIVITY_OHM_MM2_PER_M: dict[Material, float] = {"copper": 0.0225, "aluminium": 0.036}

# PUE tables 1.3.6 and 1.3.7, for PVC, by material, loaded cores and laying. Only single cores reach 240 mm².

PUE_AMPACITY_A: dict[tuple[Material, int, Laying], dict[float, float]] = {
    ("copper", 1, "air"): _by_section(23, 30, 41, 50, 80, 100, 140, 170, 215, 270, 325, 385, 440, 510, 605),
    ("copper", 2, "air"): _by_section(19, 27, 38, 50, 70, 90, 115, 140, 175, 215, 260, 300, 350, 405),
    ("copper", 2, "soil"): _by_section(33, 44, 55, 70, 105, 135, 175, 210, 265, 320, 385, 445, 505, 570),
    ("copper", 3, "air"): _by_section(19, 25, 35, 42, 55, 75, 95, 120, 145, 180, 220, 260, 305, 350),
    ("copper", 3, "soil"): _by_section(27, 38, 49, 60, 90, 115, 150, 180, 225, 275, 330, 385, 435, 500),
    ("aluminium", 1, "air"): _by_section(0, 23, 31, 38, 60, 75, 105, 130, 165, 210, 250, 295, 340, 390, 465),
    ("aluminium", 2, "air"): _by_section(0, 21, 29, 38, 55, 70, 90, 105, 135, 165, 200, 230, 270, 310),
    ("aluminium", 2, "soil"): _by_section(0, 34, 42, 55, 80, 105, 135, 160, 205, 245, 295, 340, 390, 440),
    ("aluminium", 3, "air"): _by_section(0, 19, 27, 32, 42, 60, 75, 90, 110, 140, 170, 200, 235, 270),
    ("aluminium", 3, "soil"): _by_section(0, 29, 38, 46, 70, 90, 115, 140, 175, 210, 255, 295, 335, 385),
}
PUE_TABLES: dict[Material, str] = {"copper": "PUE table 1.3.6", "aluminium": "PUE table 1.3.7"}
PUE_LARGEST_MULTICORE_MM2 = 185
PUE_FOUR_CORE_FACTOR = 0.92
"""The PUE gives it for aluminium only. For copper it is on the safe side."""
PUE_CONDUCTOR_C = 65
PUE_AMBIENT_C = {"air": 25, "soil": 15}
PUE_SOIL_GROUP_FACTORS = (1.0, 0.9, 0.85, 0.8, 0.78, 0.75)  # Table 1.3.26, cables 100 mm apart

# GOST R 50571.5.52, annex B, from a transcription. Its factors serve its own currents only.

Installation: TypeAlias = Literal["E", "B2", "D1", "D2"]
"""On a perforated tray; in a pipe on a wall; in a pipe in soil; directly in soil."""

GOST_INSTALLATIONS: dict[Laying, tuple[Installation, ...]] = {"air": ("E",), "soil": ("D2",), "pipe": ("B2", "D1")}
GOST_CONDUCTOR_C: dict[Insulation, int] = {"pvc": 70, "xlpe": 90}
GOST_AMBIENT_C: dict[Installation, int] = {"E": 30, "B2": 30, "D1": 20, "D2": 20}
GOST_SOIL_FACTORS: dict[Installation, float] = {"D1": 1.1, "D2": 1.28}
"""Table B.52.16 at 1.5 K·m/W, the first column that is drier than the PUE's soil."""

# For 1 to 20 cables: tables B.52.17, B.52.18 (125 mm apart) and B.52.19 (pipes touching).
# A count that a table lacks takes the next that it has.
GOST_GROUP_FACTORS: dict[Installation, tuple[float, ...]] = {
    "E": (1, 0.88, 0.82, 0.77, 0.75, 0.73, 0.73, *[0.72] * 13),
    "B2": (1, 0.8, 0.7, 0.65, 0.6, 0.57, 0.54, 0.52, 0.5, *[0.45] * 3, *[0.41] * 4, *[0.38] * 4),
    "D1": (
        1, 0.85, 0.75, 0.7, 0.65, 0.6, 0.57, 0.54, 0.52, 0.49, 0.47, 0.45, 0.44, 0.42, 0.41, 0.39, 0.38, 0.37, 0.35,
        0.34,
    ),
    "D2": (1, 0.85, 0.75, 0.7, 0.65, 0.6, 0.59, 0.57, 0.55, *[0.51] * 3, *[0.47] * 4, *[0.44] * 4),
}  # fmt: skip

# Tables B.52.2-B.52.5 and B.52.10-B.52.13, by insulation, material and loaded cores.
GOST_AMPACITY_A: dict[tuple[Insulation, Material, int], dict[Installation, dict[float, float]]] = {
    ("pvc", "copper", 2): {
        "E": _by_section(22, 30, 40, 51, 70, 94, 119, 148, 180, 232, 282, 328, 379, 434, 514, 593),
        "B2": _by_section(16.5, 23, 30, 38, 52, 69, 90, 111, 133, 168, 201, 232, 258, 294, 344, 394),
        "D1": _by_section(22, 29, 37, 46, 60, 78, 99, 119, 140, 173, 204, 231, 261, 292, 336, 379),
        "D2": _by_section(22, 28, 38, 48, 64, 83, 110, 132, 156, 192, 230, 261, 293, 331, 382, 427),
    },
    ("pvc", "copper", 3): {
        "E": _by_section(18.5, 25, 34, 43, 60, 80, 101, 126, 153, 196, 238, 276, 319, 364, 430, 497),
        "B2": _by_section(15, 20, 27, 34, 46, 62, 80, 99, 118, 149, 179, 206, 225, 255, 297, 339),
        "D1": _by_section(18, 24, 30, 38, 50, 64, 82, 98, 116, 143, 169, 192, 217, 243, 280, 316),
        "D2": _by_section(19, 24, 33, 41, 54, 70, 92, 110, 130, 162, 193, 220, 246, 278, 320, 359),
    },
    ("pvc", "aluminium", 2): {
        "E": _by_section(0, 23, 31, 39, 54, 73, 89, 111, 135, 173, 210, 244, 282, 322, 380, 439),
        "B2": _by_section(0, 17.5, 24, 30, 41, 54, 71, 86, 104, 131, 157, 181, 201, 230, 269, 308),
        "D1": _by_section(0, 22, 29, 36, 47, 61, 77, 93, 109, 135, 159, 180, 204, 228, 262, 296),
        "D2": _by_section(0, 0, 0, 0, 0, 63, 82, 98, 117, 145, 173, 200, 224, 255, 298, 336),
    },
    ("pvc", "aluminium", 3): {
        "E": _by_section(0, 19.5, 26, 33, 46, 61, 78, 96, 117, 150, 183, 212, 245, 280, 330, 381),
        "B2": _by_section(0, 15.5, 21, 27, 36, 48, 62, 77, 92, 116, 139, 160, 176, 199, 232, 265),
        "D1": _by_section(0, 18.5, 24, 30, 39, 50, 64, 77, 91, 112, 132, 150, 169, 190, 218, 247),
        "D2": _by_section(0, 0, 0, 0, 0, 53, 69, 83, 99, 122, 148, 169, 189, 214, 250, 282),
    },
    ("xlpe", "copper", 2): {
        "E": _by_section(26, 36, 49, 63, 86, 115, 149, 185, 225, 289, 352, 410, 473, 542, 641, 741),
        "B2": _by_section(22, 30, 40, 51, 69, 91, 119, 146, 175, 221, 265, 305, 334, 384, 459, 532),
        "D1": _by_section(25, 33, 43, 53, 71, 91, 116, 139, 164, 203, 239, 271, 306, 343, 395, 446),
        "D2": _by_section(27, 35, 46, 58, 77, 100, 129, 155, 183, 225, 270, 306, 343, 387, 448, 502),
    },
    ("xlpe", "copper", 3): {
        "E": _by_section(23, 32, 42, 54, 75, 100, 127, 158, 192, 246, 298, 346, 399, 456, 538, 621),
        "B2": _by_section(19.5, 26, 35, 44, 60, 80, 105, 126, 154, 194, 233, 268, 300, 340, 398, 455),
        "D1": _by_section(21, 28, 36, 44, 58, 75, 96, 115, 135, 167, 197, 223, 251, 281, 324, 365),
        "D2": _by_section(23, 30, 39, 49, 65, 84, 107, 129, 153, 188, 226, 257, 287, 324, 375, 419),
    },
    ("xlpe", "aluminium", 2): {
        "E": _by_section(0, 28, 38, 49, 67, 91, 108, 135, 164, 211, 257, 300, 346, 397, 470, 543),
        "B2": _by_section(0, 23, 31, 40, 54, 72, 94, 115, 138, 175, 210, 242, 261, 300, 358, 415),
        "D1": _by_section(0, 26, 33, 42, 55, 71, 90, 108, 128, 158, 186, 211, 238, 267, 307, 346),
        "D2": _by_section(0, 0, 0, 0, 0, 76, 98, 117, 139, 170, 204, 233, 261, 296, 343, 386),
    },
    ("xlpe", "aluminium", 3): {
        "E": _by_section(0, 24, 32, 42, 58, 77, 97, 120, 146, 187, 227, 263, 304, 347, 409, 471),
        "B2": _by_section(0, 21, 28, 35, 48, 64, 84, 103, 124, 156, 188, 216, 240, 272, 318, 364),
        "D1": _by_section(0, 22, 28, 35, 46, 59, 75, 90, 106, 130, 154, 174, 197, 220, 253, 266),
        "D2": _by_section(0, 0, 0, 0, 0, 64, 82, 98, 117, 144, 172, 197, 220, 250, 290, 326),
    },
}
