// Package stateful has four correct plugins that keep state of their own: Quota has a ledger,
// Cooldown has timers and a cache of node labels, Seats reserves and releases numbered seats, and
// Lottery scores at random from a cache of tickets. The mutation benchmark plants mistakes in each.
package stateful
