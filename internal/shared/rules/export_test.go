package rules

// Facing lets a test see every degree: the eight wind codes show only a few.
var Facing = facing
