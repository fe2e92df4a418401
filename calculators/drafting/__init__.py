"""One drawing model, with DXF, PDF and SVG back ends that are imported only when a file is rendered."""
