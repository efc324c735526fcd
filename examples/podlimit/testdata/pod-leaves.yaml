version: 1
steps:
- create: {apiVersion: v1, kind: Node, metadata: {name: n0}, status: {capacity: {pods: 10}}}
- create: {apiVersion: v1, kind: Pod, metadata: {name: p0}, spec: {containers: [{name: c, image: app}]}}
- create: {apiVersion: v1, kind: Pod, metadata: {name: p1}, spec: {containers: [{name: c, image: app}]}}
- create: {apiVersion: v1, kind: Pod, metadata: {name: p2}, spec: {containers: [{name: c, image: app}]}}
- settle
- delete: {kind: Pod, name: p0}
