#include <csignal>
#include <iostream>

#include "base/platform.hpp"
#include "cli/parsing.hpp"
#include "cli/terminal.hpp"

namespace {

using namespace hiclens;

constexpr int bad_input = 2;
constexpr int interrupted = 130;

std::stop_source& interruption() {
  static std::stop_source source;
  return source;
}

int run(const cli::Call& call, cli::Terminal& terminal) {
  if (!call.job) {
    std::cout << call.text;
    return 0;
  }
  Scheduler scheduler(call.threads);
  const Report report = run_job(*call.job, terminal.host(scheduler, interruption().get_token()));
  terminal.say(report.outcome);
  std::cout << (call.as_json ? json_text(report.json) + '\n' : report.text);
  return terminal.has_failures() ? bad_input : 0;
}

int run_and_report(const std::vector<std::string>& words) {
  cli::Terminal terminal;
  // The first signal cancels, so that no draft is left behind; a second ends the program at once.
  interruption();
  for (const int signal : {SIGINT, SIGTERM}) {
    std::signal(signal, [](int received) {
      std::signal(received, SIG_DFL);
      interruption().request_stop();
    });
  }
  try {
    return run(cli::parse_call(words), terminal);
  } catch (const Question& question) {
    terminal.say(cli::explain(question));
  } catch (const UserError& error) {
    terminal.say(error.what());
  } catch (const Cancelled& cancelled) {
    terminal.say(cancelled.what());
    return interrupted;
  } catch (const std::exception& error) {
    terminal.say(describe_unexpected(error));
    return 1;
  }
  return bad_input;
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only if reporting an error fails
  prepare_process();
  const int status = run_and_report({argv + 1, argv + argc});
#ifdef __SANITIZE_ADDRESS__
  return status;  // leaks are sought at exit
#else
  // Every output is closed by now, and unloading LibTorch takes longer than some commands.
  std::cout.flush();
  std::_Exit(status);
#endif
}
