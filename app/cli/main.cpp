#include <csignal>
#include <cstdlib>
#include <iostream>

#include "base/installation.hpp"
#include "base/platform.hpp"
#include "session.hpp"

namespace {

constexpr int bad_input = 2;
constexpr int interrupted = 130;

std::stop_source& interruption() {
  static std::stop_source source;
  return source;
}

int run(hiclens::cli::Session& session, int argc, char** argv) {
  using namespace hiclens::cli;
  CLI::App app("Enhance, judge, cluster and fold single-cell Hi-C maps.", "hiclens-cli");
  app.set_version_flag("--version", "HiCLens " + std::string(hiclens::version()));
  app.require_subcommand(1);
  for (const auto add :
       {add_info, add_convert, add_downsample, add_enhance, add_insulation, add_track, add_compare,
        add_compare_groups, add_evaluate, add_cluster, add_structure, add_train, add_simulate})
    add(app, session);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (argc == 1) std::cerr << app.help();
    return app.exit(error) == 0 ? 0 : bad_input;
  }
  return session.exit_status();
}

int run_and_report(int argc, char** argv) {
  hiclens::cli::Session session(interruption().get_token());
  // The first signal cancels, so that no draft is left behind; a second ends the program at once.
  for (const int signal : {SIGINT, SIGTERM}) {
    std::signal(signal, [](int received) {
      std::signal(received, SIG_DFL);
      interruption().request_stop();
    });
  }
  try {
    return run(session, argc, argv);
  } catch (const hiclens::Question& question) {
    session.say(hiclens::cli::explain(question));
  } catch (const hiclens::UserError& error) {
    session.say(error.what());
  } catch (const hiclens::Cancelled& cancelled) {
    session.say(cancelled.what());
    return interrupted;
  } catch (const std::exception& error) {
    session.say(hiclens::describe_unexpected(error));
    return 1;
  }
  return bad_input;
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only if reporting an error fails
  hiclens::prepare_process();
  const int status = run_and_report(argc, argv);
#ifdef __SANITIZE_ADDRESS__
  return status;  // leaks are sought at exit
#else
  // Every output is closed by now, and unloading LibTorch takes longer than some commands.
  std::cout.flush();
  std::_Exit(status);
#endif
}
