"""The frozen tables behind tokens and sentences. The build compiles most of them in."""
