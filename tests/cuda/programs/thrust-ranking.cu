// Sorts scores with their owners, and counts how many have each score.
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/generate.h>
#include <thrust/host_vector.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/unique.h>
#include <cstdlib>
#include <iostream>
#include <iterator>

int score() { return rand() % 20; }

int main() {
  thrust::host_vector<int> given(333);
  thrust::generate(given.begin(), given.end(), score);
  thrust::device_vector<int> scores = given;
  thrust::device_vector<int> owners(scores.size());
  thrust::sequence(owners.begin(), owners.end(), 1);
  thrust::stable_sort_by_key(scores.begin(), scores.end(), owners.begin(), thrust::greater<int>());
  thrust::copy(owners.begin(), owners.begin() + 25, std::ostream_iterator<int>(std::cout, " "));

  thrust::sort(given.begin(), given.end(), thrust::greater<int>());
  thrust::host_vector<int> sorted = scores;
  std::cout << "\nboth sides " << (sorted == given ? "agree" : "differ") << "\n";
  scores.erase(thrust::unique(scores.begin(), scores.end()), scores.end());
  std::cout << scores.size() << " scores, from " << scores.front() << " to " << scores.back() << "\n";
}
