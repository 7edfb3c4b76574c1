package shop;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.http.ResponseEntity;
import org.springframework.http.client.SimpleClientHttpRequestFactory;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestClientException;

@SpringBootApplication
@RestController
public class Service {
  private final RestClient patient;
  private final RestClient hasty;

  Service(RestClient.Builder builder) {
    patient = client(builder, 1000);
    hasty = client(builder, 400);
  }

  public static void main(String[] arguments) {
    SpringApplication.run(Service.class, arguments);
  }

  private static RestClient client(RestClient.Builder builder, int timeoutMs) {
    var requests = new SimpleClientHttpRequestFactory();
    requests.setConnectTimeout(timeoutMs);
    requests.setReadTimeout(timeoutMs);
    return builder.clone().baseUrl(System.getenv("DEPENDENCY_URL")).requestFactory(requests).build();
  }

  private static boolean dependencyAnswers(RestClient client) {
    try {
      client.get().uri("/products/{id}", 1).retrieve().body(String.class);
      return true;
    } catch (RestClientException error) {
      return false;
    }
  }

  @GetMapping("/products/{id}")
  String product(@PathVariable int id) {
    return "product " + id;
  }

  @GetMapping("/purchase")
  ResponseEntity<Void> purchase() {
    return ResponseEntity.status(dependencyAnswers(patient) ? 200 : 503).build();
  }

  @GetMapping("/suggestions")
  String suggestions() {
    return dependencyAnswers(hasty) ? "personal" : "popular";
  }

  @GetMapping("/slow")
  String slow() throws InterruptedException {
    Thread.sleep(700);
    return "slow";
  }

  @GetMapping("/broken")
  String broken() {
    throw new IllegalStateException("broken");
  }
}
