package binary

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/subtle"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"time"
)

// certificate is the front's, and its own authority. client-go sends a token only over TLS.
type certificate struct {
	tls.Certificate
	pem []byte
}

func newCertificate() (certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return certificate{}, err
	}
	template := &x509.Certificate{
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotBefore: time.Now().AddDate(0, 0, -1), NotAfter: time.Now().AddDate(1, 0, 0),
		KeyUsage: x509.KeyUsageDigitalSignature | x509.KeyUsageCertSign, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
		IsCA: true, BasicConstraintsValid: true,
	}
	template.Subject.CommonName = "schedshake"
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	return certificate{tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})}, err
}

// front serves the API to one process, on loopback.
type front struct {
	server     *http.Server
	api        http.Handler
	token      string
	kubeconfig string
	// userAgent is set by the first request for pods.
	userAgent atomic.Pointer[string]
}

const kubeconfigText = `apiVersion: v1
kind: Config
clusters:
- name: schedshake
  cluster:
    server: https://%s
    certificate-authority-data: %s
users:
- name: schedshake
  user:
    token: %s
contexts:
- name: schedshake
  context:
    cluster: schedshake
    user: schedshake
current-context: schedshake
`

func openFront(api http.Handler, c certificate) (*front, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	f := &front{api: api, token: rand.Text()}
	f.kubeconfig = fmt.Sprintf(kubeconfigText, listener.Addr(), base64.StdEncoding.EncodeToString(c.pem), f.token)
	// Every process is killed with its connections open, which is not worth a log line.
	f.server = &http.Server{Handler: f, TLSConfig: &tls.Config{Certificates: []tls.Certificate{c.Certificate}}, ErrorLog: log.New(io.Discard, "", 0)}
	go func() {
		_ = f.server.ServeTLS(listener, "", "") // It ends when it is closed.
	}()
	return f, nil
}

const unauthorized = `{"kind":"Status","apiVersion":"v1","metadata":{},"status":"Failure","message":"Unauthorized","reason":"Unauthorized","code":401}`

func (f *front) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	if subtle.ConstantTimeCompare([]byte(request.Header.Get("Authorization")), []byte("Bearer "+f.token)) != 1 {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusUnauthorized)
		_, _ = io.WriteString(w, unauthorized)
		return
	}
	if agent := request.UserAgent(); strings.HasSuffix(request.URL.Path, "/pods") {
		f.userAgent.CompareAndSwap(nil, &agent)
	}
	f.api.ServeHTTP(w, request)
}
