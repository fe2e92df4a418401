# A maker's catalogue. Fill in what you have and leave the rest empty. Prices are without VAT.
maker:                      # Your name, at the head of the offer
logo:                       # A PNG or JPEG in Base64, at most 200,000 characters
currency:                   # Three letters, such as RUB. It and vat_pct are needed with any price
vat_pct:
joint_mm: 0                 # The gap between blocks, at most 40

blocks:                     # Outer sizes. The price is that of frame, floor and ceiling
  - {length_mm: 6000, width_mm: 2400, height_mm: 2800, clear_height_mm: 2500, mass_kg: , price: }

windows:
  - {width_mm: 900, height_mm: 600, price: }
  - {width_mm: 1200, height_mm: 1400, price: }
  - {width_mm: 1800, height_mm: 1400, price: }

doors:                      # outer_price is that of a door to the outside
  - {clear_mm: 600, opening_mm: 700, price: }
  - {clear_mm: 800, opening_mm: 900, price: }
  - {clear_mm: 900, opening_mm: 1000, price: , outer_price: }
  - {clear_mm: 1000, opening_mm: 1100, price: }
  - {clear_mm: 1200, opening_mm: 1300, price: , outer_price: }
  - {clear_mm: 1350, opening_mm: 1450, price: , outer_price: }

prices:
  panel_m2:                 # Outer walls, with their openings counted as wall
  inner_wall_m2:            # The walls of blocks inside the building
  partition_m2:
  roof_m2:                  # On the slope
  stair:                    # One storey high
  outer_stair:
  porch:
  support:
  erection_block:           # For each block
  truck_km:                 # For each truck and kilometre, one way
  oversize_truck_km:
  bed:
  bunk:
  table:
  chair:
  wardrobe:
  toilet:
  shower:
  basin:
  bench:
  locker:
  cooker:
  sink:
  worktop:
  fridge:
  sofa:
  washer:
  rack:
  desk:
  cabinet:
  couch:
  boiler:
  dining_table:

terms: []                   # Your own terms, a line each
