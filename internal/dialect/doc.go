// Package dialect describes the real schedulers, however they are run: what each promises
// under a configuration, and what it needs of the API. It holds none of their code.
package dialect
