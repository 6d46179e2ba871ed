# These models and figures are INVENTED, to show the form. Copy your provider's own, and date them.
invented: yes
dated: 2026-12-01
currency: USD
per_million_tokens:
  openai/example-small: {fresh: 0.20, cache_read: 0.05, output: 0.80}
  anthropic/example-large: {fresh: 4.00, cache_read: 0.40, cache_write: 5.00, output: 16.00}
