"""Prints whether a POST to URL with this Authorization header was signed with these secrets."""
import sys
import time

from oauthlib.common import Request
from oauthlib.oauth1.rfc5849 import signature

url, header, consumer_secret, token_secret = sys.argv[1:]
headers = {"Authorization": header}
fields = dict(signature.collect_parameters(headers=headers, exclude_oauth_signature=False))
request = Request(url, "POST", headers=headers)
request.params = signature.collect_parameters(headers=headers)
request.signature = fields["oauth_signature"]
valid = (
    fields["oauth_signature_method"] == "HMAC-SHA1"
    and abs(int(fields["oauth_timestamp"]) - time.time()) < 300
    and signature.verify_hmac_sha1(request, consumer_secret, token_secret)
)
print(fields["oauth_consumer_key"], fields["oauth_token"], "valid" if valid else "invalid", end="")
