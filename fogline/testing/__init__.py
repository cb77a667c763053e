"""A seeded server for the tests of projects that use Fogline. pytest finds `plugin` by itself."""
