//! What every neuron computes, and how neurons are connected.
