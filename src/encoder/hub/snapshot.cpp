#include "encoder/hub/snapshot.h"

#include <algorithm>
#include <array>

#include "encoder/architecture.h"
#include "encoder/hub/damage.h"
#include "encoder/hub/download_lock.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/progress.h"

namespace argmine::encoder {
namespace {

constexpr const char* config_file = "config.json";
constexpr const char* tokenizer_file = "tokenizer.json";
constexpr const char* weights_file = "model.safetensors";
constexpr const char* pickle_file = "pytorch_model.bin";
constexpr std::array needed_files = {config_file, tokenizer_file, weights_file};

bool is_present(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

Error lacks_file(const std::string& name, std::string_view file, bool has_pickle) {
  if (file == config_file) return bad_input("there is no {}, so this is not a pretrained model", file);
  return bad_input(
      "{}. Convert it once, then pass the new folder to --encoder: python -c \"import transformers as t; "
      "[c.from_pretrained('{}').save_pretrained('converted') for c in (t.AutoModel, t.AutoTokenizer)]\"",
      has_pickle ? fmt::format("its weights are only a pickle ({}), which argmine never loads", pickle_file)
                 : fmt::format("there is no {}", file),
      name);
}

// "model" or "owner/model", as the hub allows them. The name goes into both URLs and paths.
bool is_repository(const std::string& name) {
  const auto allowed = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '-' || c == '_' || c == '.' || c == '/';
  };
  const std::string wrapped = "/" + name + "/";
  return std::ranges::all_of(name, allowed) && std::ranges::count(name, '/') <= 1 &&
         std::ranges::none_of(std::array{"//", "/.", "..", "--"},
                              [&](const char* part) { return wrapped.find(part) != std::string::npos; });
}

// One model's place in the cache, laid out as Python's client has it: files under blobs/ by their
// checksums, links to them under snapshots/COMMIT/, and the main branch's commit in refs/main.
class Repository {
 public:
  Repository(const EncoderName& name, const HubSettings& hub) : name_(name.name), hub_(hub) {
    if (!is_repository(name_))
      throw bad_input("neither a folder nor a Hugging Face name such as owner/model");
    if (!name.commit.empty() && !is_commit(name.commit)) {
      throw bad_input("the commit '{}' is not 40 hexadecimal digits", name.commit);
    }
    std::string flat = "models--";
    for (const char c : name_) flat += c == '/' ? "--" : std::string(1, c);
    root_ = hub.cache / flat;
  }

  std::optional<Snapshot> cached(const std::string& pinned) const {
    const std::string commit = pinned.empty() ? main_commit() : pinned;
    const auto has = [&](const char* file) { return looks_whole(folder(commit) / file); };
    if (!is_commit(commit) || !std::ranges::all_of(needed_files, has)) return std::nullopt;
    return Snapshot{{name_, commit}, folder(commit)};
  }

  Snapshot fetch(const std::string& pinned, const Options& options) const {
    for (const char* file : needed_files) {
      const fs::path path = folder(pinned.empty() ? main_commit() : pinned) / file;
      if (is_present(path) && !looks_whole(path))
        notify(options, fmt::format("{} is damaged, and must be downloaded again", path.string()));
    }
    const auto config = look_up(hub_, name_, pinned.empty() ? "main" : pinned, config_file);
    if (!config) throw Error(Error::Kind::unavailable, hub_.endpoint + " has no such model or commit");
    const std::string& commit = config->commit;
    store(*config, config_file, options);
    // Refuses an unsupported model before the long download.
    read_architecture(folder(commit) / config_file);
    for (const char* file : {tokenizer_file, weights_file}) {
      if (looks_whole(folder(commit) / file)) continue;
      const auto remote = look_up(hub_, name_, commit, file);
      if (!remote)
        throw lacks_file(name_, file, file == weights_file && look_up(hub_, name_, commit, pickle_file));
      store(*remote, file, options);
    }
    if (pinned.empty() && main_commit() != commit) {
      fs::create_directories(root_ / "refs");
      write_atomically(root_ / "refs/main", commit);
    }
    return {{name_, commit}, folder(commit)};
  }

 private:
  fs::path folder(const std::string& commit) const { return root_ / "snapshots" / commit; }

  // Empty where the cache does not say.
  std::string main_commit() const {
    const std::string text = is_present(root_ / "refs/main") ? read_bytes(root_ / "refs/main") : "";
    return is_commit(text.substr(0, 40)) ? text.substr(0, 40) : "";
  }

  void store(const RemoteFile& remote, const char* file, const Options& options) const {
    const fs::path link = folder(remote.commit) / file, blob = root_ / "blobs" / remote.checksum;
    if (looks_whole(link)) return;
    DownloadLock lock(hub_.cache / ".locks" / root_.filename() / (remote.checksum + ".lock"));
    if (!lock.try_lock()) {
      notify(options, fmt::format("waiting for another process to download {}", name_));
      lock.lock();
    }
    if (looks_whole(link)) return;
    if (!has_checksum(blob, remote.checksum)) {
      if (file == weights_file) {
        notify(options, fmt::format("downloading {} ({:.0f} MB) into {}", name_, remote.size / 1e6,
                                    hub_.cache.string()));
      }
      download(hub_, remote, blob, file);
    }
    if (looks_whole(link)) return;
    fs::create_directories(link.parent_path());
    fs::remove(link);  // It may be a link to nothing, or a damaged copy.
    std::error_code no_links;
    fs::create_symlink(fs::path("../../blobs") / remote.checksum, link, no_links);
    if (no_links == std::errc::file_exists) return;  // Another process made it: the lock did not hold.
    if (no_links) fs::rename(blob, link);            // as Python does on such a file system
  }

  std::string name_;
  const HubSettings& hub_;
  fs::path root_;
};

Snapshot fetch_from_hub(const EncoderName& name, const Options& options, const HubSettings& hub) {
  const Repository repository(name, hub);
  std::optional<Snapshot> cached = repository.cached(name.commit);
  if (cached && !name.commit.empty()) return *cached;
  try {
    return repository.fetch(name.commit, options);
  } catch (const std::exception& problem) {
    const auto* error = dynamic_cast<const Error*>(&problem);
    if (error != nullptr && error->kind() == Error::Kind::bad_input) throw;
    if (cached) return *cached;
    // A cache that is full or read-only leaves the encoder just as far out of reach as a dead network.
    throw Error(Error::Kind::unavailable, problem.what());
  }
}

std::optional<Snapshot> own_folder(const std::string& name) {
  std::error_code ignored;
  if (!fs::is_directory(name, ignored)) return std::nullopt;
  const fs::path folder = name;
  for (const char* file : needed_files) {
    if (!is_present(folder / file))
      throw lacks_file(name, file, file == weights_file && is_present(folder / pickle_file));
  }
  // In full, because a trained model records the name and may be run from anywhere.
  return Snapshot{{fs::canonical(folder).string(), ""}, folder};
}

}  // namespace

std::optional<Snapshot> find_encoder(const EncoderName& name, const HubSettings& hub) {
  return at_place(name.name, [&] {
    const auto folder = own_folder(name.name);
    return folder ? folder : Repository(name, hub).cached(name.commit);
  });
}

Snapshot fetch_encoder(const EncoderName& name, const Options& options, const HubSettings& hub) {
  return at_place(name.name, [&] {
    const auto folder = own_folder(name.name);
    return folder ? *folder : fetch_from_hub(name, options, hub);
  });
}

}  // namespace argmine::encoder
