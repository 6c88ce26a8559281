"""The checks behind `pigtable doctor`. Each imports its own libraries, since one may be what is broken."""
