"""The one door to chat models. Nothing else in Tieout can reach one."""
