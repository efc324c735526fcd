package main

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"time"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/klog/v2"
	"sigs.k8s.io/yaml"
)

// mock is a scheduler binary that puts every pod on the node n0. Its first argument says
// what it does at the pod p1, or at its start.
func mock() {
	habit := os.Args[1]
	config := mockConfig()
	client := kubernetes.NewForConfigOrDie(config)
	switch habit {
	case "look":
		lookAround(config, os.Args[2])
	case "ask":
		version, err := client.Discovery().ServerVersion()
		must(err)
		_, errWidgets := client.Discovery().ServerResourcesForGroupVersion("example.com/v1")
		fmt.Println("server", version.Major+"."+version.Minor, "widgets", errWidgets == nil)
		os.Exit(4)
	}
	// These habits count the node's one processor. Two get that wrong once p1 has gone.
	var taken int64
	counts := habit == "leak" || habit == "forget" || habit == "count"
	cpuOf := func(pod *v1.Pod) int64 { return pod.Spec.Containers[0].Resources.Requests.Cpu().MilliValue() }
	placed := map[string]int64{}
	release := func(object any) {
		if pod, ok := object.(*v1.Pod); ok && pod.Name == "p1" && habit == "forget" {
			taken = 0
		} else if ok && (pod.Name != "p1" || habit != "leak") {
			taken -= placed[pod.Name]
			delete(placed, pod.Name)
		}
	}
	informer := cache.NewSharedInformer(cache.NewListWatchFromClient(client.CoreV1().RESTClient(), "pods", "", fields.Everything()), &v1.Pod{}, 0)
	_, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{DeleteFunc: release, AddFunc: func(object any) {
		pod := object.(*v1.Pod)
		if pod.Name == "p1" {
			misbehave(habit, pod)
		}
		if counts && pod.Spec.NodeName == "" && taken+cpuOf(pod) > 1000 {
			return
		}
		placed[pod.Name], taken = cpuOf(pod), taken+cpuOf(pod)
		if habit == "refuse" {
			_, _ = client.CoreV1().Pods(pod.Namespace).UpdateStatus(context.Background(), pod, metav1.UpdateOptions{})
		} else if pod.Spec.NodeName == "" {
			binding := &v1.Binding{ObjectMeta: metav1.ObjectMeta{Name: pod.Name, UID: pod.UID}, Target: v1.ObjectReference{Name: "n0"}}
			_ = client.CoreV1().Pods(pod.Namespace).Bind(context.Background(), binding, metav1.CreateOptions{})
		}
	}})
	must(err)
	informer.Run(nil)
}

func must(err error) {
	if err != nil {
		fmt.Println("the mock failed:", err)
		os.Exit(9)
	}
}

// mockConfig looks for a cluster wherever real schedulers do, in their order.
func mockConfig() *rest.Config {
	if host := os.Getenv("KUBERNETES_SERVICE_HOST"); host != "" {
		return &rest.Config{Host: "http://" + net.JoinHostPort(host, os.Getenv("KUBERNETES_SERVICE_PORT"))}
	}
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	for _, word := range os.Args {
		if path, ok := strings.CutPrefix(word, "--kubeconfig="); ok {
			rules.ExplicitPath = path
		} else if path, ok := strings.CutPrefix(word, "--config="); ok {
			var file struct{ ClientConnection struct{ Kubeconfig string } }
			data, err := os.ReadFile(path)
			must(err)
			must(yaml.Unmarshal(data, &file))
			rules.ExplicitPath = file.ClientConnection.Kubeconfig
		}
	}
	config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, nil).ClientConfig()
	must(err)
	config.QPS = -1
	return config
}

const mockRace = `==================
WARNING: DATA RACE
Write at 0x00c000012345 by goroutine 7:
  example.com/queue.(*Queue).Update()
      /src/queue.go:12 +0x1d

Previous read at 0x00c000012345 by goroutine 8:
  example.com/queue.(*Queue).Pop()
      /src/queue.go:40 +0x2e
==================
==================
WARNING: DATA RACE
Write at 0x00c000012345 by goroutine 9:
  example.com/queue.cutShort()
`

func misbehave(habit string, pod *v1.Pod) {
	switch habit {
	case "panic":
		panic("no room for " + pod.Name)
	case "hang":
		select {}
	case "blab":
		// A real scheduler logs its flags and its configuration.
		for _, word := range os.Args[2:] {
			data, _ := os.ReadFile(strings.TrimPrefix(word, "--config="))
			fmt.Println(word, string(data))
		}
		panic("no luck with " + strings.Join(os.Args[2:], " "))
	case "exit":
		klog.ErrorS(nil, "Cache is broken", "pod", pod.Name)
		os.Exit(1)
	case "mutate":
		pod.Status.Conditions = append(pod.Status.Conditions, v1.PodCondition{Type: "Seen"})
	case "race":
		// It writes where the race detector would, and as if killed in the second report.
		prefix := regexp.MustCompile(`log_path="(.*)"`).FindStringSubmatch(os.Getenv("GORACE"))[1]
		must(os.WriteFile(fmt.Sprint(prefix, ".", os.Getpid()), []byte(mockRace), 0o600))
	case "lease":
		klog.ErrorS(nil, "Leaderelection lost")
		os.Exit(1)
	case "killed":
		must(syscall.Kill(os.Getpid(), syscall.SIGKILL))
	case "slow":
		// Far longer than any wait, as on a machine that is short of processors.
		for start := time.Now(); time.Since(start) < time.Second; {
			runtime.Gosched()
		}
	case "reload":
		// The scenario's own configuration arrives as a file.
		if data, _ := os.ReadFile(os.Args[2]); strings.Contains(string(data), "reclaim") {
			panic("reloaded")
		}
	}
}

// sight is what one process of the mock has seen.
type sight struct {
	Environment        []string
	Home, Host, Token  string
	HomeConfig         string
	ConfigMode         os.FileMode
	Codes              map[string]int
	ReachesOtherServer bool
}

func lookAround(config *rest.Config, file string) {
	s := sight{Environment: os.Environ(), Home: os.Getenv("HOME"), Host: config.Host, Token: config.BearerToken, Codes: map[string]int{}}
	data, err := os.ReadFile(clientcmd.RecommendedHomeFile)
	must(err)
	info, err := os.Stat(clientcmd.RecommendedHomeFile)
	must(err)
	s.HomeConfig, s.ConfigMode = string(data), info.Mode()

	var secure *tls.Config
	secure, err = rest.TLSConfigFor(config)
	must(err)
	client := http.Client{Transport: &http.Transport{TLSClientConfig: secure}}
	for name, token := range map[string]string{"none": "", "wrong": "wrong", "right": config.BearerToken} {
		request, err := http.NewRequest(http.MethodGet, config.Host+"/api/v1/nodes", nil)
		if must(err); token != "" {
			request.Header.Set("Authorization", "Bearer "+token)
		}
		response, err := client.Do(request)
		must(err)
		s.Codes[name] = response.StatusCode
		must(response.Body.Close())
	}
	if address, err := url.Parse(os.Getenv("OTHER_SERVER")); err == nil && address.Host != "" {
		_, err = net.Dial("tcp", address.Host)
		s.ReachesOtherServer = err == nil
	}
	out, err := os.OpenFile(file, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	must(err)
	must(json.NewEncoder(out).Encode(s))
}
