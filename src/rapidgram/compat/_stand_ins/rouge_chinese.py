"""The stand-in for rouge-chinese's scorer, which is built as rouge's is."""

from rapidgram.compat._stand_ins import built_on_demand
from rapidgram.compat._stand_ins.rouge import build as build

__getattr__ = built_on_demand(__name__)
