"""Documents that state their figures as data: bank exports and e-invoices."""
