"""The drawings, the report and the workbooks of a substation."""
