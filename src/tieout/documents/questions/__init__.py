"""Questions about documents. Totals come from the calculator, and from nowhere else."""
