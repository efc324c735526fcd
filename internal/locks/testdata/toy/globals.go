package main

import (
	"fmt"
	"time"
)

var (
	earlyQueue  = make(chan int)
	earlyTicker = time.NewTicker(time.Minute)
	lateQueue   chan int
	lateTimer   *time.Timer
)

func init() {
	programs["globals"] = func() {
		for range 2 {
			scenario(seed, hook, func() {
				if lateQueue == nil {
					lateQueue, lateTimer = make(chan int), time.NewTimer(time.Hour)
				}
				start := time.Now()
				go func() {
					time.Sleep(time.Second)
					earlyQueue <- 1
					lateQueue <- 2
				}()
				sum := <-earlyQueue + <-lateQueue
				lateTimer.Reset(time.Second)
				<-lateTimer.C
				<-earlyTicker.C
				fmt.Println(sum, time.Since(start))
			})
		}
	}
}
