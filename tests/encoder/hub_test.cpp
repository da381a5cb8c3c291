#include <future>

#include "argmine/error.h"
#include "encoder/fast/fast_network.h"
#include "encoder/hub/download_lock.h"
#include "encoder/text_encoder.h"
#include "fake_hub.h"
#include "references.h"
#include "support/retries.h"

namespace argmine::encoder {
namespace {

using namespace tests;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

const Options quiet{.on_notice = [](const std::string& /*message*/) {}};

class Hub : public testing::Test {
 protected:
  Snapshot fetch(const EncoderName& name = {"owner/tiny"}) const {
    return fetch_encoder(name, quiet, settings);
  }

  void expect_whole(const Snapshot& snapshot) {
    for (const auto& [file, bytes] : script.files)
      EXPECT_TRUE(read_bytes(snapshot.folder / file) == bytes) << file;
  }

  std::string unavailable(const EncoderName& name = {"owner/tiny"}) const {
    try {
      fetch(name);
    } catch (const Error& error) {
      EXPECT_EQ(error.kind(), Error::Kind::unavailable) << error.what();
      EXPECT_FALSE(find_encoder(name, settings));
      return error.what();
    }
    return "it was fetched";
  }

  // The Range header of each request for the weights.
  std::vector<std::string> store_ranges() {
    std::vector<std::string> ranges;
    for (const FakeHub::Request& request : hub.take_requests()) {
      if (request.to_store) ranges.push_back(request.range);
    }
    return ranges;
  }

  std::vector<fs::path> partial_files() const {
    std::vector<fs::path> files;
    for (const auto& entry : fs::recursive_directory_iterator(settings.cache)) {
      if (entry.path().extension() == ".incomplete") files.push_back(entry.path());
    }
    return files;
  }

  Scratch scratch;
  FakeHub hub;
  FakeHub::Script& script = hub.script();
  HubSettings settings = hub.settings(scratch.path("cache"));
};

TEST_F(Hub, DownloadsIntoPythonsLayout) {
  const Snapshot snapshot = fetch();
  const fs::path root = scratch.path("cache/models--owner--tiny");
  EXPECT_EQ(snapshot.name.commit, script.commit);
  EXPECT_EQ(snapshot.folder, root / "snapshots" / script.commit);
  EXPECT_EQ(read_bytes(root / "refs/main"), script.commit);
  EXPECT_THAT(fs::read_symlink(snapshot.folder / "model.safetensors").string(),
              testing::MatchesRegex("\\.\\./\\.\\./blobs/[0-9a-f]{64}"));
  expect_whole(snapshot);
}

TEST_F(Hub, ACachedCommitTouchesNoNetwork) {
  const Snapshot snapshot = fetch({"owner/tiny", script.commit});
  hub.take_requests();
  EXPECT_EQ(fetch(snapshot.name).folder, snapshot.folder);
  EXPECT_TRUE(hub.take_requests().empty());
}

TEST_F(Hub, FollowsTheMainBranchAndKeepsFilesThatDidNotChange) {
  const Snapshot old = fetch();
  hub.take_requests();
  script.commit = std::string(40, 'b');
  script.files["config.json"] += "\n";
  const Snapshot newer = fetch();
  EXPECT_EQ(newer.name.commit, script.commit);
  expect_whole(newer);
  EXPECT_TRUE(store_ranges().empty());
  EXPECT_EQ(fetch(old.name).folder, old.folder);
}

TEST_F(Hub, OfflineOrCutOffItTakesWhatIsCached) {
  settings.offline = true;
  EXPECT_THAT(unavailable(), HasSubstr("HF_HUB_OFFLINE"));
  EXPECT_TRUE(hub.take_requests().empty());
  settings = FakeHub().settings(settings.cache);  // a server that has stopped
  EXPECT_THAT(unavailable(), AllOf(HasSubstr("owner/tiny: cannot download"), HasSubstr(settings.endpoint)));

  const Snapshot snapshot = fetch_encoder({"owner/tiny"}, quiet, hub.settings(settings.cache));
  EXPECT_EQ(fetch().folder, snapshot.folder);
  settings.offline = true;
  EXPECT_EQ(fetch().folder, snapshot.folder);
}

TEST_F(Hub, GivesUpOnASilentServerAfterOneTry) {
  script.silent = true;
  settings.lookup_seconds = 1;
  EXPECT_THAT(unavailable(), HasSubstr("Timeout"));
  EXPECT_EQ(hub.take_requests().size(), 1);
}

TEST_F(Hub, TheTokenGoesOnlyToTheHub) {
  settings.token = "made-up";
  expect_whole(fetch({"old/name"}));
  int to_store = 0;
  for (const FakeHub::Request& request : hub.take_requests()) {
    EXPECT_EQ(request.authorization, request.to_store ? "" : "Bearer made-up") << request.path;
    to_store += request.to_store ? 1 : 0;
  }
  EXPECT_EQ(to_store, 1);
  EXPECT_TRUE(same_origin("https://hub.example/a", "https://hub.example:443"));
  for (const char* other :
       {"http://hub.example", "https://hub.example.org", "https://hub.example@other.example"}) {
    EXPECT_FALSE(same_origin(other, "https://hub.example")) << other;
  }
}

TEST_F(Hub, RetriesPassingFaultsButNotForever) {
  script.errors = 100;
  EXPECT_THAT(unavailable(), HasSubstr("HTTP 503"));
  EXPECT_EQ(hub.take_requests().size(), 4);
  script.error_status = 401;
  EXPECT_THAT(unavailable(), HasSubstr("HF_TOKEN"));
  EXPECT_EQ(hub.take_requests().size(), 1);
  script.error_status = 429;
  script.errors = 3;
  expect_whole(fetch());
}

TEST_F(Hub, WaitsOutAShortStatedWaitAndNamesALongOne) {
  script.error_status = 429;
  script.errors = 1;
  script.error_headers = {{"RateLimit", R"("resolvers";r=0;t=290)"}};
  EXPECT_THAT(unavailable(), HasSubstr("HTTP 429; try again in 5 minutes"));
  EXPECT_EQ(hub.take_requests().size(), 1);
  script.errors = 1;
  script.error_headers = {{"Retry-After", "0"}};
  settings.first_retry = std::chrono::hours(1);  // The stated wait takes its place.
  expect_whole(fetch());
}

TEST(StatedWait, IsReadInEveryForm) {
  const auto wait = [](long status, std::map<std::string, std::string> headers) {
    return wait_in_headers({status, std::move(headers)});
  };
  EXPECT_EQ(wait(503, {{"retry-after", "7"}, {"ratelimit", "t=9"}}), 7);
  EXPECT_EQ(wait(429, {{"retry-after", "Tue, 03 Mar 2026 10:01:30 GMT"},
                       {"date", "Tue, 03 Mar 2026 10:00:00 GMT"}}),
            90);
  EXPECT_EQ(wait(429, {{"retry-after", "Tue, 03 Mar 1998 10:01:30 GMT"}}), 0);
  EXPECT_EQ(wait(429, {{"ratelimit", R"("burst";r=4;t=1, "api";r=0;t=55, "day";r=900;t=8000)"}}), 55);
  EXPECT_EQ(wait(429, {{"ratelimit", "limit=100, remaining=0, reset=12"}}), 12);
  EXPECT_EQ(wait(429, {{"ratelimit-reset", "3"}}), 3);
  EXPECT_EQ(wait(503, {{"ratelimit", R"("api";r=400;t=280)"}}), std::nullopt);
  for (const char* nonsense : {"", "soon", "-5", "nan"})
    EXPECT_EQ(wait(429, {{"retry-after", nonsense}}), std::nullopt) << nonsense;
}

TEST_F(Hub, AnExpiredTokenDoesNotKeepAPublicModelAway) {
  settings.token = script.refused_token = "expired";
  expect_whole(fetch());
}

TEST_F(Hub, ATokenThatIsNoHeaderIsNeitherSentNorShown) {
  settings.token = "made-up\r\nSecond: line";
  EXPECT_THAT(unavailable(), AllOf(HasSubstr("HF_TOKEN has"), testing::Not(HasSubstr("made-up"))));
  EXPECT_TRUE(hub.take_requests().empty());
}

TEST_F(Hub, ReadsPythonsTokenFileAndOlderVariables) {
  scratch.write("home/token", "stored\n");
  scratch.write("elsewhere", "moved");
  const auto token_sent = [&](const std::string& variable) {
    const Outcome outcome = run_argmine(
        {"models", "fetch", "owner/tiny"}, "",
        {"HOME=" + scratch.path(), "HF_HOME=~/home", "HF_HUB_CACHE=", "HUGGINGFACE_HUB_CACHE=~/older",
         "HF_ENDPOINT=" + hub.url(), "HF_HUB_OFFLINE=", "HF_TOKEN=", "HUGGING_FACE_HUB_TOKEN=",
         "HF_TOKEN_PATH=", "HF_HUB_DISABLE_IMPLICIT_TOKEN=", variable});
    EXPECT_THAT(outcome.out, HasSubstr("/older/models--owner--tiny/")) << outcome.err;
    return hub.take_requests().at(0).authorization;
  };
  EXPECT_EQ(token_sent("HF_TOKEN="), "Bearer stored");
  EXPECT_EQ(token_sent("HF_TOKEN_PATH=~/elsewhere"), "Bearer moved");
  EXPECT_EQ(token_sent("HF_TOKEN=given"), "Bearer given");
  EXPECT_EQ(token_sent("HF_HUB_DISABLE_IMPLICIT_TOKEN=1"), "");
}

TEST_F(Hub, NeverWritesToAnotherProcesssPartialFile) {
  const fs::path blob = fs::canonical(fetch().folder / "model.safetensors");
  const std::string start = script.files["model.safetensors"].substr(0, 4);
  fs::remove(blob);
  // The link shows what became of the file after its name has gone.
  fs::create_hard_link(scratch.write("theirs", start), blob.string() + ".incomplete");
  expect_whole(fetch());
  EXPECT_EQ(read_bytes(scratch.path("theirs")), start);
  EXPECT_THAT(partial_files(), testing::IsEmpty());
}

TEST_F(Hub, FailedDownloadsLeaveOneFileToGoOnFrom) {
  script.ignore_ranges = true;
  script.broken_transfers = 100;
  for (int run = 0; run < 3; ++run) unavailable();
  EXPECT_EQ(partial_files().size(), 1);
  script.broken_transfers = 0;
  script.corrupt_transfers = 2;
  EXPECT_THAT(unavailable(), HasSubstr("checksum"));
  EXPECT_THAT(partial_files(), testing::IsEmpty());
}

TEST_F(Hub, CallersThatNoLockKeepsApartAllGetTheFile) {
  const auto file = look_up(settings, "owner/tiny", "main", "model.safetensors");
  const fs::path blob = settings.cache / file->checksum;
  script.broken_transfers = 3;
  std::vector<std::future<void>> callers(4);
  for (auto& caller : callers)
    caller = std::async(std::launch::async, [&] { download(settings, *file, blob, "weights"); });
  for (auto& caller : callers) caller.get();
  EXPECT_TRUE(read_bytes(blob) == script.files["model.safetensors"]);
  EXPECT_THAT(partial_files(), testing::IsEmpty());
}

TEST(DownloadLock, IsASoftLockWhereThereIsNoFlock) {
  const auto no_flock = [](int /*descriptor*/, int /*operation*/) {
    errno = ENOSYS;
    return -1;
  };
  const Scratch scratch;
  const fs::path path = scratch.path("locks/blob.lock");
  {
    DownloadLock first(path, no_flock), second(path, no_flock);
    EXPECT_TRUE(first.try_lock());
    EXPECT_FALSE(second.try_lock());
  }
  EXPECT_FALSE(fs::exists(path));

  write_atomically(path, "");  // as a holder that was killed leaves it
  DownloadLock next(path, no_flock);
  EXPECT_FALSE(next.try_lock());
  fs::last_write_time(path, fs::last_write_time(path) - std::chrono::minutes(1));
  EXPECT_TRUE(next.try_lock());
}

TEST_F(Hub, ResumesABrokenTransfer) {
  script.broken_transfers = 5;
  expect_whole(fetch());
  EXPECT_THAT(store_ranges(), ElementsAre("", "bytes=10000-", "bytes=20000-", "bytes=30000-", "bytes=40000-",
                                          "bytes=50000-"));
}

TEST_F(Hub, ResumesWhatAnEarlierRunLeft) {
  const fs::path blob = fs::canonical(fetch().folder / "model.safetensors");
  for (const bool sound : {true, false}) {
    hub.take_requests();
    fs::remove(blob);
    write_atomically(blob.string() + ".incomplete",
                     sound ? script.files["model.safetensors"].substr(0, 4) : "junk");
    expect_whole(fetch());
    const std::vector<std::string> ranges = store_ranges();
    EXPECT_EQ(ranges.at(0), "bytes=4-");
    EXPECT_EQ(ranges.size(), sound ? 1 : 2);
  }
}

TEST_F(Hub, DownloadsAgainWhatIsCutShortInTheCache) {
  const Snapshot snapshot = fetch();
  for (const auto& [file, bytes] : script.files) {
    for (const std::size_t kept : {std::size_t{0}, bytes.size() / 2}) {
      fs::resize_file(snapshot.folder / file, kept);
      EXPECT_FALSE(find_encoder(snapshot.name, settings)) << file;
      std::string notices;
      expect_whole(fetch_encoder(snapshot.name,
                                 {.on_notice = [&](const std::string& line) { notices += line; }}, settings));
      EXPECT_THAT(notices, HasSubstr((snapshot.folder / file).string() + " is damaged"));
    }
  }
}

TEST_F(Hub, ChecksWeightsThatWereWrittenAfterTheirDownload) {
  const Snapshot snapshot = fetch();
  const fs::path blob = fs::canonical(snapshot.folder / "model.safetensors");
  std::string bytes = script.files["model.safetensors"];
  for (const bool damaged : {false, true}) {
    hub.take_requests();
    if (damaged) bytes.back() ^= 1;
    write_atomically(blob, bytes);
    fs::last_write_time(blob, fs::last_write_time(blob) + std::chrono::hours(1));  // File clocks are coarse.
    expect_whole(fetch(snapshot.name));
    EXPECT_EQ(store_ranges().size(), damaged ? 1 : 0);
  }
}

TEST_F(Hub, DeletingTheLinkToADamagedFileMendsIt) {
  const fs::path link = fetch().folder / "tokenizer.json";
  write_atomically(link, "{ damaged }");
  fs::remove(link);
  expect_whole(fetch());
}

TEST_F(Hub, StartsAgainWhereTheServerIgnoresRanges) {
  script.ignore_ranges = true;
  script.broken_transfers = 100;
  EXPECT_THAT(unavailable(), HasSubstr("cannot download"));
  script.broken_transfers = 0;
  expect_whole(fetch());
}

TEST_F(Hub, NeverKeepsAFileThatFailsItsChecksum) {
  script.corrupt_transfers = 2;
  EXPECT_THAT(unavailable(), HasSubstr("does not match its checksum"));
  script.corrupt_transfers = 1;
  expect_whole(fetch());
}

TEST_F(Hub, RefusesAnswersThatAreNotAHubs) {
  script.checksum = "../../outside";
  EXPECT_THAT(unavailable(), HasSubstr("does not answer like a model hub"));
  EXPECT_THAT(unavailable({"owner/other"}), HasSubstr("no such model"));
  script.redirect_forever = true;
  EXPECT_THAT(unavailable(), HasSubstr("redirects too many times"));
}

TEST_F(Hub, ACacheThatCannotBeWrittenMakesTheEncoderUnavailable) {
  settings.cache = scratch.write("file", "");
  EXPECT_THAT(unavailable(), HasSubstr("cannot create the folder"));
}

// Each call opens the lock file for itself, so threads contend just as processes do.
TEST_F(Hub, CallersAtOnceDownloadOnce) {
  script.broken_transfers = 3;
  std::vector<std::future<Snapshot>> callers(4);
  for (auto& caller : callers) caller = std::async(std::launch::async, [&] { return fetch(); });
  for (auto& caller : callers) expect_whole(caller.get());
  EXPECT_THAT(store_ranges(), ElementsAre("", "bytes=10000-", "bytes=20000-", "bytes=30000-"));
}

TEST_F(Hub, RefusesAnUnsupportedModelBeforeItsWeights) {
  script.files["config.json"] = R"({"model_type": "t5"})";
  EXPECT_THAT(refusal([&] { fetch(); }), HasSubstr("'t5' is not supported"));
  EXPECT_TRUE(store_ranges().empty());
}

TEST_F(Hub, GivesTheConversionForAPickle) {
  script.files.erase("model.safetensors");
  script.files["pytorch_model.bin"] = "pickle";
  EXPECT_THAT(refusal([&] { fetch(); }),
              AllOf(HasSubstr("only a pickle"), HasSubstr("from_pretrained('owner/tiny').save_pretrained")));
  EXPECT_TRUE(store_ranges().empty());
  for (const auto& [file, bytes] : script.files) scratch.write("own/" + file, bytes);
  EXPECT_THAT(refusal([&] { fetch({scratch.path("own")}); }), HasSubstr("only a pickle"));
}

TEST_F(Hub, RefusesBadNamesWithoutAsking) {
  for (const char* name : {"", "../up", "./missing", "/no/such/folder", "a/b/c", "a b", "a/b?c", "a--b"}) {
    EXPECT_THAT(refusal([&] { fetch({name}); }), HasSubstr("neither a folder nor a Hugging Face name"))
        << name;
  }
  EXPECT_THAT(refusal([&] { fetch({"owner/tiny", "../main"}); }), HasSubstr("40 hexadecimal digits"));
  EXPECT_TRUE(hub.take_requests().empty());
}

TEST(RealHub, DownloadsMiniLMAndMatchesTransformers) {
  const Scratch scratch;
  HubSettings settings = HubSettings::from_environment();
  settings.cache = scratch.path("cache");
  const formats::StoredMetadata model = formats::SafetensorsFile(data_path("minilm.safetensors")).metadata();
  const Snapshot snapshot = fetch_encoder({model.at("name"), model.at("commit")}, quiet, settings);
  const std::vector<float> expected = stored_states(data_path("minilm.safetensors"), 0)[0];
  const auto states = [&](Precision precision) {
    return open_text_encoder(snapshot, {.precision = precision}, {-1}, open_fast_network)
        ->encode(std::vector{sample_texts()[0]})[0]
        .states[0];
  };
  EXPECT_LT(largest_difference(states(Precision::float32), expected), 1e-4);
  EXPECT_GT(cosine(states(Precision::bfloat16), expected), 0.9995);
  EXPECT_GT(cosine(states(Precision::int8), expected), 0.995);
}

}  // namespace
}  // namespace argmine::encoder
