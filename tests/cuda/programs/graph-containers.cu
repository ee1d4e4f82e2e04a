// A graph's degrees on the device, and its searches on the host.
#include <deque>
#include <iostream>
#include <list>
#include <map>
#include <queue>
#include <set>
#include <stack>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>
using namespace std;

struct Edge {
  int from, to;
  bool operator==(const Edge& other) const { return from == other.from && to == other.to; }
};

namespace std {
template <> struct hash<Edge> {
  size_t operator()(const Edge& edge) const { return hash<int>()(edge.from) * 31 + edge.to; }
};
}  // namespace std

const int NODES = 12;
int target(int node, int edge) { return (node * 5 + edge * 7 + 1) % NODES; }

template <typename Container> void show(const Container& values) {
  for (const auto& value : values) cout << value << ' ';
  cout << '\n';
}

__global__ void countDegrees(const int* targets, int* degrees) { atomicAdd(&degrees[targets[threadIdx.x]], 1); }

void degrees() {
  int *targets, *counts;
  cudaMallocManaged(&targets, 20 * sizeof(int));
  cudaMallocManaged(&counts, NODES * sizeof(int));
  for (int i = 0; i < 20; i++) targets[i] = target(i / 2, i % 3);
  for (int i = 0; i < NODES; i++) counts[i] = 0;
  countDegrees<<<1, 20>>>(targets, counts);
  cudaDeviceSynchronize();
  map<int, vector<int>, greater<int>> byDegree;
  for (int i = 0; i < NODES; i++) byDegree[counts[i]].push_back(i);
  for (const auto& [degree, nodes] : byDegree) {
    cout << degree << ": ";
    show(nodes);
  }
  cudaFree(targets);
  cudaFree(counts);
}

void searches() {
  queue<int> frontier;
  stack<int> order;
  unordered_set<int> seen = {0};
  for (frontier.push(0); !frontier.empty(); frontier.pop()) {
    order.push(frontier.front());
    for (int edge = 0; edge < 3; edge++)
      if (seen.insert(target(frontier.front(), edge)).second) frontier.push(target(frontier.front(), edge));
  }
  for (; !order.empty(); order.pop()) cout << order.top() << ' ';
  for (int i = 0; i < 40; i++) seen.insert(i * 37 % 101);
  seen.erase(37);
  show(seen);

  priority_queue<pair<int, int>, vector<pair<int, int>>, greater<pair<int, int>>> nearest;
  for (int i = 0; i < 6; i++) nearest.push({target(i, 1) % 4, i});
  for (; !nearest.empty(); nearest.pop()) cout << nearest.top().second;
  cout << '\n';
}

void tables() {
  map<string, int> sizes = {{"tile", 16}, {"block", 256}};
  sizes.insert(make_pair("grid", 4));
  sizes.emplace("tile", 32);
  map<string, int> copy = sizes;
  sizes.erase("block");
  for (map<string, int>::iterator at = copy.begin(); at != copy.end(); ++at) cout << at->first << '=' << at->second << ' ';
  cout << sizes.count("block") << sizes.at("tile") << (sizes.find("warp") == sizes.end()) << copy.rbegin()->first << '\n';

  unordered_map<string, int> words;
  for (string word : {"to", "be", "or", "not", "to", "be", "a longer phrase"}) words[word]++;
  for (auto& entry : words) cout << entry.first << ':' << entry.second << ' ';
  unordered_set<Edge> edges = {{1, 2}, {2, 1}, {1, 2}};
  for (Edge edge : edges) cout << edge.from << '>' << edge.to << ' ';
  cout << '\n';
}

void sets() {
  multiset<int> all;
  for (int i = 0; i < 300; i++) all.insert(rand() % 40);
  for (int i = 0; i < 40; i += 3) all.erase(i);
  set<int> distinct(all.begin(), all.end());
  for (auto at = distinct.begin(); at != distinct.end();) at = *at % 2 ? distinct.erase(at) : next(at);
  cout << all.size() << ' ' << all.count(7) << ' ' << *distinct.lower_bound(11) << ": ";
  show(distinct);
}

void sequences() {
  deque<int> window;
  for (int i = 0; i < 1200; i++) {
    window.push_back(i);
    if (window.size() > 4) window.pop_front();
  }
  window.push_front(window[2]);
  window.erase(window.begin() + 1);
  show(window);
  list<int> recent = {5, 1, 4, 1, 3};
  recent.push_front(9);
  recent.remove(4);
  recent.sort();
  recent.unique();
  recent.reverse();
  recent.splice(recent.begin(), recent, prev(recent.end()));
  show(recent);
}

int main() {
  degrees();
  searches();
  tables();
  sets();
  sequences();
}
