package warm

import _ "embed" // for the server's source

// NativeServer is the C source of an object that makes a C or C++ program its own fork server.
//
//go:embed native/server.c
var NativeServer string
