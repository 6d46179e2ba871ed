free: gratis | libre
