# The image of deploy/job.yaml. Build it from the repository's root:
#
#   docker build -f deploy/Dockerfile -t schedshake .
#
# stress compiles its PACKAGE, so the image keeps the Go toolchain.
FROM golang:1.26

ARG PACKAGE=targets/kube
ARG RACE=true
RUN useradd --create-home --uid 10001 stress
USER 10001
ENV GOPATH=/home/stress/go GOFLAGS=-buildvcs=false PATH=/home/stress/go/bin:$PATH
WORKDIR /home/stress/src
COPY --chown=10001 . .

# Listing the rules builds the PACKAGE as a run does, so pods start with warm caches and
# need no network.
RUN go install ./cmd/stress && stress list rules "$PACKAGE" --race="$RACE"

ENTRYPOINT ["stress"]
