# n0 has three pods with no requests, and n1 has one small pod. Right: p0 goes to n1. Mutant: p0 goes to n0.
version: 1
start:
  - {apiVersion: v1, kind: Node, metadata: {name: n0, labels: {kubernetes.io/hostname: n0}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: v1, kind: Node, metadata: {name: n1, labels: {kubernetes.io/hostname: n1}}, status: {capacity: {cpu: '2', memory: 8Gi, pods: '10'}, allocatable: {cpu: '2', memory: 8Gi, pods: '10'}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: idle0}, spec: {containers: [{name: c, image: app}], nodeName: n0}, status: {phase: Running}}
  - {apiVersion: v1, kind: Pod, metadata: {name: idle1}, spec: {containers: [{name: c, image: app}], nodeName: n0}, status: {phase: Running}}
  - {apiVersion: v1, kind: Pod, metadata: {name: idle2}, spec: {containers: [{name: c, image: app}], nodeName: n0}, status: {phase: Running}}
  - {apiVersion: v1, kind: Pod, metadata: {name: small}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: 100m, memory: 200Mi}}}], nodeName: n1}, status: {phase: Running}}
steps:
  - create: {apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: app}]}}
