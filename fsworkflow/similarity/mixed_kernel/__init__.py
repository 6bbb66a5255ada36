"""The mixed kernel of USFSM, and the solvers for its spectrum."""
