"""Each job from start to finish. The command line and `import tieout` both call these."""
