"""The experiments of Manshadi and Allen (2011), on any labelled corpus."""

from outscope.evaluation.protocol.experiments import run_protocol

__all__ = ["run_protocol"]
