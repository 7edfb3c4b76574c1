// A gRPC server with go-grpc-middleware's metrics, behind an HTTP gateway that has none.
package main

import (
	"context"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"time"

	grpcprom "github.com/grpc-ecosystem/go-grpc-middleware/providers/prometheus"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/health"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/emptypb"
)

const serviceName = "shop.Shop"

func callDependency(timeout time.Duration) error {
	client := http.Client{Timeout: timeout}
	reply, err := client.Get(os.Getenv("DEPENDENCY_URL") + "/products/1")
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	if _, err = io.Copy(io.Discard, reply.Body); err == nil && reply.StatusCode != http.StatusOK {
		return errors.New(reply.Status)
	}
	return err
}

var methods = []struct {
	route, name string
	work        func() error
}{
	{"/products/{id}", "GetProduct", func() error { return nil }},
	{"/purchase", "Purchase", func() error {
		if err := callDependency(time.Second); err != nil {
			return status.Error(codes.Unavailable, err.Error())
		}
		return nil
	}},
	{"/suggestions", "Suggest", func() error { _ = callDependency(400 * time.Millisecond); return nil }},
	{"/slow", "Slow", func() error { time.Sleep(700 * time.Millisecond); return nil }},
	{"/broken", "Broken", func() error { return status.Error(codes.Internal, "broken") }},
	{"/", "Find", func() error { return status.Error(codes.NotFound, "no such thing") }},
}

var httpStatus = map[codes.Code]int{codes.OK: 200, codes.NotFound: 404, codes.Unavailable: 503}

// What protoc would generate, for a method whose messages are empty.
func describe(name string, work func() error) grpc.MethodDesc {
	info := &grpc.UnaryServerInfo{FullMethod: "/" + serviceName + "/" + name}
	return grpc.MethodDesc{
		MethodName: name,
		Handler: func(_ any, ctx context.Context, _ func(any) error, intercept grpc.UnaryServerInterceptor) (any, error) {
			return intercept(ctx, &emptypb.Empty{}, info, func(context.Context, any) (any, error) {
				return &emptypb.Empty{}, work()
			})
		},
	}
}

func forward(connection *grpc.ClientConn, method string) http.HandlerFunc {
	return func(response http.ResponseWriter, request *http.Request) {
		code := status.Code(connection.Invoke(request.Context(), method, &emptypb.Empty{}, &emptypb.Empty{}))
		if known, ok := httpStatus[code]; ok {
			response.WriteHeader(known)
		} else {
			response.WriteHeader(http.StatusInternalServerError)
		}
		io.WriteString(response, code.String())
	}
}

func main() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	connection, err := grpc.NewClient(listener.Addr().String(), grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		log.Fatal(err)
	}

	service := grpc.ServiceDesc{ServiceName: serviceName}
	for _, method := range methods {
		service.Methods = append(service.Methods, describe(method.name, method.work))
		http.Handle(method.route, forward(connection, "/"+serviceName+"/"+method.name))
	}
	http.Handle("/health", forward(connection, grpc_health_v1.Health_Check_FullMethodName))
	http.Handle("/metrics", promhttp.Handler())

	metrics := grpcprom.NewServerMetrics()
	prometheus.MustRegister(metrics)
	server := grpc.NewServer(grpc.UnaryInterceptor(metrics.UnaryServerInterceptor()))
	server.RegisterService(&service, nil)
	grpc_health_v1.RegisterHealthServer(server, health.NewServer())
	metrics.InitializeMetrics(server)

	go func() { log.Fatal(server.Serve(listener)) }()
	log.Fatal(http.ListenAndServe("127.0.0.1:"+os.Getenv("PORT"), nil))
}
