# The Developer Certificate of Origin: every commit is signed off.
rules:
  signoff: error
