"""The built-in parsers, outputs and rules. Each package here is a plugin with an entry point.

Like any other plugin, they use only what the manual documents. They register their functions as
`module:name` references, so that a command imports only the ones that it runs.
"""
